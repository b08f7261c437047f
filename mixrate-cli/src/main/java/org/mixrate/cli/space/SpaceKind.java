package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainKind;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.line.LineFlags;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** Stan models and .chain files, and what is simulated on the line: a sample, and a burn-in with given pairs. */
public final class SpaceKind implements ChainKind {
    private static final List<String> SCHOOLS =
            List.of("--model", "examples/schools.stan", "--data", "examples/schools.json");

    @Override
    public List<Flag> flags(Question question) {
        List<Flag> flags = new ArrayList<>(List.of(SpaceFlags.MODEL, SpaceFlags.DATA, SpaceFlags.MASS));
        if (question == Question.BURNIN) flags.addAll(List.of(SpaceFlags.LAG, SpaceFlags.PAIRS));
        if (question != Question.INSPECT) flags.add(SpaceFlags.BUDGET);
        return flags;
    }

    @Override
    public List<List<String>> examples(Question question) {
        String own = switch (question) {
            case RATE -> "--sampler mala(step=0.9) --budget 2e6";
            case PROFILE -> "--sampler mala(step=0.9) --budget 1e6";
            case CURVATURE -> "--sampler mala(step=0.9) --budget 1e6";
            case BURNIN -> "--sampler mala(step=0.9) --mass diagonal";
            case RUNLENGTH -> "--sampler mala(step=0.6) --budget 4e6";
            case TUNE, COMPARE -> "";
            case INSPECT, SAMPLE -> "--seed 1";
        };
        if (own.isEmpty()) return List.of();
        List<String> words = new ArrayList<>(SCHOOLS);
        Collections.addAll(words, own.split(" ", -1));
        return List.of(words);
    }

    @Override
    public boolean isNamedIn(Question question, Arguments arguments) {
        if (arguments.hasAny(flags(question))) return true;
        return question == Question.SAMPLE
                && LineFlags.nameAChain(arguments)
                && !LineFlags.support(arguments).circular();
    }

    @Override
    public Report answer(Question question, Arguments arguments, Progress progress) {
        boolean simulated =
                question == Question.SAMPLE || arguments.has(SpaceFlags.LAG) || arguments.has(SpaceFlags.PAIRS);
        if (arguments.has(SpaceFlags.MODEL)) {
            SpaceSetup setup = new SpaceReader(question, arguments, progress).ofFile();
            if (setup.coordinates().size() > 1 || simulated) return new SpaceAnswers(setup, arguments).to(question);
            return OneParameter.answer(question, setup, arguments, progress);
        }
        for (Flag flag : simulated && LineFlags.nameAChain(arguments) ? List.of(SpaceFlags.DATA) : flags(question))
            arguments.refuse(flag, "belongs to a model; add " + SpaceFlags.MODEL.example() + ", or leave it out");
        for (Flag flag : LineFlags.support(arguments).circular() ? flags(question) : List.<Flag>of())
            arguments.refuse(
                    flag,
                    "has no bearing on the circle, where quadrature takes the place of pilot runs and coupled pairs; leave it out");
        return new SpaceAnswers(new SpaceReader(question, arguments, progress).ofLine(), arguments).to(question);
    }
}
