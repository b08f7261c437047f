package org.mixrate.cli.line;

import java.util.List;
import java.util.function.Function;
import org.mixrate.Tuner;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.command.TuningDescription;
import org.mixrate.cli.picture.ComparisonGallery;
import org.mixrate.cli.picture.TuningGallery;
import org.mixrate.cli.view.Report;
import org.mixrate.result.Comparison;
import org.mixrate.result.Tuning;

/** Puts the questions that choose among samplers to a target on the line or the circle. */
record SamplerChoice(LineSetup.Sampled setup, LineAnswers answers) {
    Report tune() {
        Arguments arguments = answers.arguments();
        Target target = setup.target();
        SamplerFamily family = SamplerFlags.family(arguments);
        Objective objective = SamplerFlags.objective(
                arguments,
                () -> GoalFlags.start(arguments),
                () -> new Objective.Precision(answers.observable(target.parameter())));
        Tuner tuner = tuner();
        Flag answerable = answers.answerable(objective instanceof Objective.Burnin ? GoalFlags.START : GoalFlags.OF);
        Function<Objective, Tuning> by = aim -> answerable.blaming(() -> tuner.tune(family, aim, setup.inverseMass()));
        Tuning tuning = SamplerFlags.namesObjective(arguments) ? by.apply(objective) : byRateOrElseBurnin(by, family);
        TuningDescription description = new TuningDescription(
                ChainDescription.fields(target), target.toString(), "a far quantile", family, tuning);
        return description.report().illustrated(() -> TuningGallery.of(target.toString(), tuning, description.table()));
    }

    /** On most skewed targets no step of MALA has a rate, and yet some steps are much better than others. */
    private static Tuning byRateOrElseBurnin(Function<Objective, Tuning> by, SamplerFamily family) {
        Tuning byRate = by.apply(new Objective.Rate());
        if (byRate.best().isPresent()) return byRate;
        Tuning byBurnin = by.apply(new Objective.Burnin(Start.DEFAULT, Tolerance.DEFAULT));
        return byBurnin.best().isEmpty()
                ? byBurnin.withNote("No setting of " + family.kind() + " has a geometric rate either."
                        + (family.kind() == SamplerFamily.Kind.RWM
                                ? ""
                                : " Try rwm, which needs no gradient; or, near a bound or a pole, sample log x."))
                : byBurnin.withNote(
                        "No setting of " + family.kind() + " that was tried has a geometric rate on this target,"
                                + " so they are judged by their burn-in; --objective rate says why.");
    }

    Report compare() {
        List<Sampler> samplers = SamplerFlags.samplers(answers.arguments()).stream()
                .map(sampler -> setup.under(sampler).sampler())
                .toList();
        Tuner tuner = tuner();
        Comparison comparison = setup.source().blaming(() -> tuner.compare(samplers));
        return new ComparisonDescription(setup.target(), comparison)
                .report()
                .illustrated(() -> ComparisonGallery.of(setup.target(), comparison, answers::convergence));
    }

    private Tuner tuner() {

        return setup.source()
                .blaming(() -> Tuner.on(setup.target()))
                .withThreads(RunFlags.threads(answers.arguments()))
                .withProgress(answers.progress());
    }
}
