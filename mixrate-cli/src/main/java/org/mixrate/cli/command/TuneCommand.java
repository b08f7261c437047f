package org.mixrate.cli.command;

import java.util.List;
import org.mixrate.Tuner;
import org.mixrate.chain.Objective;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Target;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.picture.TuningGallery;
import org.mixrate.cli.view.Report;
import org.mixrate.result.Tuning;

/** The settings of a sampler that need the least work, beside those of the usual acceptance rule. */
final class TuneCommand implements LineCommand {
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
        return ChainFlags.ofTargetWith(
                ChoiceFlags.FAMILY, ChoiceFlags.OBJECTIVE, GoalFlags.START, GoalFlags.TOLERANCE, GoalFlags.OF);
    }

    @Override
    public List<List<String>> examples() {
        return List.of(
                List.of("--target", "normal(0, 1)", "--sampler", "rwm"),
                List.of("--target", "normal(0, 1)", "--sampler", "mala", "--objective", "precision", "--of", "x^2"));
    }

    @Override
    public Report run(Arguments arguments, ChainFlags flags) {

        Target target = flags.target();
        SamplerFamily family = ChoiceFlags.family(arguments);
        Objective objective = ChoiceFlags.objective(
                arguments,
                () -> GoalFlags.start(arguments),
                () -> new Objective.Precision(flags.observable(target.support())));
        Tuner tuner = flags.tuner(target);
        Flag answerable = flags.answerable(objective instanceof Objective.Burnin ? GoalFlags.START : GoalFlags.OF);
        Tuning tuning = answerable.blaming(() -> tuner.tune(family, objective, flags.inverseMass()));
        Report report = new TuningDescription(
                        ChainDescription.fields(target), target.toString(), "a far quantile", family, tuning)
                .report();
        return report.illustrated(() -> TuningGallery.of(target.toString(), tuning, report.table()));
    }
}
