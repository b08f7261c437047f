package org.mixrate.cli.command;

import java.util.List;
import org.mixrate.Tuner;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Objective;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.picture.TuningGallery;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Progress;
import org.mixrate.result.Tuning;

/** The settings of a sampler that need the least work, beside those of the usual acceptance rule. */
final class TuneCommand implements Command {
    private static final Flag FAMILY = Flag.single(
            "--sampler",
            "FAMILY",
            "rwm",
            "rwm, mala, ula, barker or hmc. hmc(leapfrogs=N) and hmc(step=S) hold one setting fixed.");
    private static final Flag OBJECTIVE = Flag.single(
            "--objective",
            "NAME",
            "precision",
            "rate (the default); burnin, with --start and --tolerance; or precision, with --of.");

    @Override
    public String name() {
        return "tune";
    }

    @Override
    public String summary() {
        return "Which settings are best for the work they take?";
    }

    @Override
    public List<Flag> flags() {
        return ChainFlags.ofTargetWith(FAMILY, OBJECTIVE, GoalFlags.START, GoalFlags.TOLERANCE, GoalFlags.OF);
    }

    @Override
    public List<List<String>> examples() {
        return List.of(
                List.of("--target", "normal(0, 1)", "--sampler", "rwm"),
                List.of("--target", "normal(0, 1)", "--sampler", "mala", "--objective", "precision", "--of", "x^2"));
    }

    @Override
    public Report run(Arguments arguments, Progress progress) {
        ChainFlags flags = new ChainFlags(arguments, progress);
        Target target = flags.target();
        SamplerFamily family = arguments.required(FAMILY, Formula::samplerFamily);
        Objective objective = objective(arguments, target.support());
        Tuner tuner = flags.tuner(target);
        Flag answerable = flags.answerable(objective instanceof Objective.Burnin ? GoalFlags.START : GoalFlags.OF);
        Tuning tuning = answerable.blaming(() -> tuner.tune(family, objective));
        Report report = new TuningDescription(target, family, tuning).report();
        return report.illustrated(() -> TuningGallery.of(target, tuning, report.table()));
    }

    private static Objective objective(Arguments arguments, Support support) {
        String name = arguments.optional(OBJECTIVE, String::strip).orElse("rate");
        Objective objective = switch (name) {
            case "rate" -> new Objective.Rate();
            case "burnin" -> new Objective.Burnin(GoalFlags.start(arguments), GoalFlags.tolerance(arguments));
            case "precision" -> new Objective.Precision(GoalFlags.observable(arguments, support));
            default ->
                throw new InputException(
                        OBJECTIVE.name() + ": choose rate, burnin or precision; got " + Shell.quote(name));
        };
        requireObjective(arguments, GoalFlags.START, "burnin", name);
        requireObjective(arguments, GoalFlags.TOLERANCE, "burnin", name);
        requireObjective(arguments, GoalFlags.OF, "precision", name);
        return objective;
    }

    private static void requireObjective(Arguments arguments, Flag flag, String owner, String chosen) {
        if (arguments.has(flag) && !chosen.equals(owner)) {
            throw new InputException(flag.name() + " has no bearing on the objective " + chosen
                    + "; leave it out, or use " + OBJECTIVE.name() + " " + owner);
        }
    }
}
