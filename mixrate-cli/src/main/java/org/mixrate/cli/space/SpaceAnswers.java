package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Answers;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.cli.command.SampleFlags;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.command.TunedFirst;
import org.mixrate.cli.describe.TuningDescription;
import org.mixrate.cli.picture.CurvatureGallery;
import org.mixrate.cli.picture.Glossary;
import org.mixrate.cli.picture.PilotPicture;
import org.mixrate.cli.picture.TuningGallery;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Stan;
import org.mixrate.math.DoubleList;
import org.mixrate.result.Sample;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceComparison;
import org.mixrate.result.SpaceCurvature;
import org.mixrate.result.SpaceInspection;
import org.mixrate.result.SpaceProfile;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.Tuning;

/** Puts each command's question to a chain in R^d. */
final class SpaceAnswers extends Answers {
    private static final int MOST_NAMED = 5;

    private final SpaceSetup setup;

    SpaceAnswers(SpaceSetup setup, Arguments arguments) {
        super(arguments);
        this.setup = setup;
    }

    @Override
    protected Start start() {
        return SpaceFlags.start(
                arguments,
                file -> setup instanceof SpaceSetup.Sampled sampled
                        ? Stan.start(sampled.posterior.model(), file)
                        : Stan.start(((SpaceSetup.Written) setup).sweep, file),
                json -> setup instanceof SpaceSetup.Sampled sampled
                        ? Stan.start(sampled.posterior.model(), json)
                        : Stan.start(((SpaceSetup.Written) setup).sweep, json));
    }

    @Override
    protected Optional<TunedFirst> tunedFirst() {
        if (!(setup instanceof SpaceSetup.Sampled sampled)) return Optional.empty();
        return Optional.of(new TunedFirst(
                sampled.posterior::choose,
                this::start,
                () -> SpaceFlags.precision(arguments, GoalFlags.OF, setup.outputs, setup::generated),
                tuned -> new SpaceAnswers(setup, tuned)));
    }

    /** A refusal during a run is the fault of the flag if that was given and the refusal is about it, and else of the model. */
    private <T> T blaming(Flag flag, Supplier<T> work) {
        return (arguments.has(flag) ? flag : setup.source).blaming(work);
    }

    private Gallery.Sketch pilot(SpaceConvergence chain) {
        return budget -> PilotPicture.of(chain.pilot(), setup.labels);
    }

    @Override
    protected Report inspect() {
        if (setup instanceof SpaceSetup.Sampled sampled) {
            double[][] points = SpaceFlags.points(arguments, setup.coordinates.size());
            SpaceInspection inspection = blaming(PlaceFlags.AT, () -> sampled.posterior.inspect(points));
            return new SpaceInspectionDescription(sampled, SamplerFlags.optionalSampler(arguments), inspection)
                    .report();
        }
        PlaceFlags.refuseForUpdate(arguments);
        SpaceConvergence chain = setup.convergence(arguments);
        Gallery.Sketch pilot = budget -> {
            // One draw is the cheapest answer that needs the pilot run.
            chain.sample(1);
            return pilot(chain).draw(budget);
        };
        return new UpdateInspectionDescription(
                        setup.subject(arguments), ((SpaceSetup.Written) setup).sweep, chain.inspect())
                .report(() -> new Gallery("", "", List.of(pilot), true));
    }

    @Override
    protected Report sample() {
        int draws = SampleFlags.draws(arguments, setup.outputs.size());
        // A wrong name is refused now, and not after a long run.
        SampleFlags.shown(arguments, setup.quantities());
        if (!(setup instanceof SpaceSetup.Sampled sampled)) {
            Sample sample =
                    setup.source.blaming(() -> setup.convergence(arguments).sample(draws));
            return ofUpdate(setup.subject(arguments), sample);
        }
        Optional<SpaceConvergence> chain =
                SamplerFlags.optionalSampler(arguments).map(any -> setup.convergence(arguments));
        Sample sample = setup.source.blaming(
                () -> chain.isPresent() ? chain.get().sample(draws) : sampled.posterior.sample(draws));
        // The default sampler takes the pilot's mass for one parameter too.
        boolean fitted = sampled.posterior.mass() == Mass.Named.IDENTITY
                && sample.mass().filter(Mass.Given::isDense).isPresent();
        Mass mass = fitted ? Mass.Named.DENSE : sampled.posterior.mass();
        return ofSampler(sampled.target(mass, sample.mass()), sample);
    }

    /** Puts a question about a quantity, about a function of each coordinate, or about neither. */
    private static <R> R ask(
            Objective of, Function<Quantity, R> named, Function<Observable, R> each, Supplier<R> plain) {
        if (of instanceof Objective.PrecisionOf one) return named.apply(one.quantity());
        return of instanceof Objective.Precision every ? each.apply(every.observable()) : plain.get();
    }

    /** In words; empty for the whole state. */
    private Optional<String> quantity(Objective of) {
        String each = setup.coordinates.size() == 1 ? "" : " of every coordinate";
        return ask(of, named -> Optional.of(named.text()), function -> Optional.of(function + each), Optional::empty);
    }

    @Override
    protected Report rate() {
        SpaceConvergence chain = setup.convergence(arguments);
        Objective of = SpaceFlags.precision(arguments, GoalFlags.ABOUT, setup.outputs, setup::generated);
        SpaceRate rate = setup.source.blaming(() -> ask(of, chain::rate, chain::rate, chain::rate));
        return new SpaceRateDescription(setup.subject(arguments), quantity(of), rate)
                .report(() -> new RatePictures(rate).gallery(pilot(chain)));
    }

    @Override
    protected Report profile() {
        arguments.refuse(
                PlaceFlags.RANGE,
                (setup.coordinates.size() > 1
                                ? "is for chains with one parameter"
                                : "is not for a sampler that is simulated")
                        + "; give each point with " + PlaceFlags.AT.name() + ", or none for draws");
        SpaceConvergence chain = setup.convergence(arguments);
        double[][] points = SpaceFlags.points(arguments, setup.coordinates.size());
        SpaceProfile profile = blaming(PlaceFlags.AT, () -> chain.profile(points));
        SpaceProfileDescription description = new SpaceProfileDescription(setup, setup.subject(arguments), profile);
        return description.report(description::gallery);
    }

    @Override
    protected Report curvature() {
        SpaceConvergence chain = setup.convergence(arguments);
        List<SpaceCurvature.Pair> pairs = SpaceFlags.pairs(arguments, setup.coordinates.size());
        SpaceCurvature curvature = blaming(PlaceFlags.PAIR, () -> chain.curvature(pairs));
        SpaceCurvatureDescription description =
                new SpaceCurvatureDescription(setup, setup.subject(arguments), curvature);
        return description.report(() -> Gallery.of(CurvatureGallery.TERMS, budget -> description.draw()));
    }

    @Override
    protected Report burnin(Objective.Burnin goal) {
        SpaceConvergence chain = setup.convergence(arguments);
        Pairing pairing = SpaceFlags.pairing(arguments);
        Objective of = SpaceFlags.precision(arguments, GoalFlags.ABOUT, setup.outputs, setup::generated);
        for (Flag flag : List.of(SpaceFlags.LAG, SpaceFlags.PAIRS)) arguments.refuseTogether(GoalFlags.ABOUT, flag);
        SpaceBurnin burnin = blaming(
                GoalFlags.START,
                () -> ask(
                        of,
                        quantity -> chain.burnin(goal.start(), goal.tolerance(), quantity),
                        each -> chain.burnin(goal.start(), goal.tolerance(), each),
                        () -> chain.burnin(goal.start(), goal.tolerance(), pairing)));
        SpaceBurninDescription description = new SpaceBurninDescription(
                setup.subject(arguments),
                quantity(of),
                meaningOf(goal.start()),
                chain.warmup().isPresent(),
                burnin);
        return description.report(() -> description.gallery(pilot(chain)));
    }

    /** A sentence on the parameters whose values at a given start are not the numbers given; empty if there are none. */
    private String meaningOf(Start start) {
        if (!(setup instanceof SpaceSetup.Sampled sampled && start instanceof Start.Vector given)) return "";
        List<Double> values = sampled.posterior
                .inspect(DoubleList.unboxed(given.x()))
                .points()
                .get(0)
                .outputs();
        List<String> changed = new ArrayList<>();
        for (int k = 0; k < Math.min(values.size(), given.x().size()) && changed.size() < MOST_NAMED; k++) {
            if (!values.get(k).equals(given.x().get(k)))
                changed.add(setup.outputs.get(k) + " = " + Digits.brief(values.get(k)));
        }
        return changed.isEmpty()
                ? ""
                : "The start is on the unconstrained scale, and stands for " + String.join(", ", changed) + ".";
    }

    @Override
    protected Report runLength(RunGoal goal) {
        SpaceConvergence chain = setup.convergence(arguments);

        Objective of = SpaceFlags.precision(arguments, GoalFlags.OF, setup.outputs, setup::generated);
        SpaceRunLength length = blaming(
                GoalFlags.OF,
                () -> ask(
                        of,
                        quantity -> chain.runLength(quantity, goal),
                        each -> chain.runLength(each, goal),
                        () -> chain.runLength(goal)));
        String kind = of instanceof Objective.PrecisionOfParameters ? "parameter" : "coordinate";
        String every = of instanceof Objective.PrecisionOf ? length.label() : "every " + kind;
        if (of instanceof Objective.Precision each && !each.observable().equals(Observable.STATE))
            every = each.observable() + " of " + every;
        SpaceRunLengthDescription description =
                new SpaceRunLengthDescription(setup.subject(arguments), kind, every, length, goal);
        return description.report(() -> description.gallery(pilot(chain)));
    }

    @Override
    protected Report tune(SamplerFamily family) {
        if (!(setup instanceof SpaceSetup.Sampled sampled)) return super.tune(family);
        Posterior posterior = sampled.posterior;
        Objective objective = SamplerFlags.objective(
                arguments,
                this::start,
                () -> SpaceFlags.precision(arguments, GoalFlags.OF, setup.outputs, setup::generated));
        Flag answerable = objective instanceof Objective.Burnin ? GoalFlags.START : GoalFlags.OF;
        Tuning tuning = blaming(answerable, () -> posterior.tune(family, objective));
        TuningDescription description = new TuningDescription(sampled.target(), Phrases.STANS_STARTS, family, tuning);
        return description.report(() -> tuning.tried().isEmpty()
                ? Gallery.of(Glossary.WORK, budget -> PilotPicture.of(posterior.pilot(), setup.labels))
                : TuningGallery.of(tuning, description.table()));
    }

    @Override
    protected Report compare(List<Sampler> samplers) {
        if (!(setup instanceof SpaceSetup.Sampled sampled)) return super.compare(samplers);
        Posterior posterior = sampled.posterior;
        for (Sampler sampler : samplers) SamplerFlags.SAMPLER.blaming(() -> posterior.under(sampler));
        SpaceComparison comparison = setup.source.blaming(() -> posterior.compare(samplers));
        SpaceComparisonDescription description = new SpaceComparisonDescription(sampled, comparison);
        return description.report(() -> Gallery.of(Glossary.WORK, budget -> description.draw()));
    }
}
