package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainKind;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** Stan models and .chain files, and whatever else must be simulated: any sample, and a burn-in with given pairs. */
public final class SpaceKind implements ChainKind {
    private static final List<String> SCHOOLS =
            List.of("--model", "examples/schools.stan", "--data", "examples/schools.json");

    @Override
    public List<Flag> flags(String command) {
        return switch (command) {
            case "thesis" -> List.of();
            case "inspect", "curvature" -> List.of(SpaceFlags.MODEL, SpaceFlags.DATA, SpaceFlags.MASS);
            case "burnin" ->
                List.of(
                        SpaceFlags.MODEL,
                        SpaceFlags.DATA,
                        SpaceFlags.MASS,
                        SpaceFlags.LAG,
                        SpaceFlags.PAIRS,
                        SpaceFlags.BUDGET);
            default -> List.of(SpaceFlags.MODEL, SpaceFlags.DATA, SpaceFlags.MASS, SpaceFlags.BUDGET);
        };
    }

    @Override
    public List<List<String>> examples(String command) {
        String own = switch (command) {
            case "inspect", "sample" -> "--seed 1";
            case "burnin" -> "--sampler mala(step=0.9) --mass diagonal";
            case "rate" -> "--sampler mala(step=0.9) --budget 2e6";
            case "profile" -> "--sampler mala(step=0.9) --budget 1e6";
            case "runlength" -> "--sampler mala(step=0.9) --of tau --error 0.05 --budget 4e6";
            default -> "";
        };
        if (own.isEmpty()) return List.of();
        List<String> words = new ArrayList<>(SCHOOLS);
        Collections.addAll(words, own.split(" ", -1));
        return List.of(words);
    }

    @Override
    public boolean isNamedIn(Arguments arguments) {
        for (Flag flag : flags("burnin")) {
            if (arguments.has(flag)) return true;
        }
        return false;
    }

    @Override
    public Report run(String command, Arguments arguments, Progress progress) {
        boolean simulated =
                command.equals(SampleCommand.NAME) || arguments.has(SpaceFlags.LAG) || arguments.has(SpaceFlags.PAIRS);
        if (!arguments.has(SpaceFlags.MODEL)) {
            for (Flag flag : simulated ? List.of(SpaceFlags.DATA) : flags(command)) {
                if (arguments.has(flag)) {
                    throw new InputException(flag.name() + " belongs to a model; add " + SpaceFlags.MODEL.example()
                            + ", or leave it out");
                }
            }
            return new Answers(Setup.ofLine(arguments, progress), arguments).to(command);
        }
        Setup setup = Setup.ofFile(arguments, progress);
        if (setup.coordinates().size() > 1 || simulated) return new Answers(setup, arguments).to(command);
        return OneParameter.answer(command, setup, arguments, progress);
    }
}
