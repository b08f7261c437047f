package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.command.SampleDescription;
import org.mixrate.cli.command.SampleFlags;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.command.TuningDescription;
import org.mixrate.cli.picture.PilotPicture;
import org.mixrate.cli.picture.Terms;
import org.mixrate.cli.picture.TuningGallery;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.math.DoubleList;
import org.mixrate.result.Sample;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceCurvature;
import org.mixrate.result.SpaceProfile;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.Tuning;

/** Puts each command's question to a chain in R^d. */
record SpaceAnswers(SpaceSetup setup, Arguments arguments) {
    private static final int MOST_NAMED = 5;

    Report to(Question question) {
        return switch (question) {
            case RATE -> rate();
            case PROFILE -> profile();
            case CURVATURE -> curvature();
            case BURNIN -> burnin();
            case RUNLENGTH -> runLength();
            case TUNE -> tune((SpaceSetup.Sampled) setup);
            case COMPARE -> compare((SpaceSetup.Sampled) setup);
            case INSPECT -> inspect();
            case SAMPLE -> sample();
        };
    }

    /** A refusal during a run is the fault of the flag if that was given and the refusal is about it, and else of the model. */
    private <T> T blaming(Flag flag, Supplier<T> work) {
        return (arguments.has(flag) ? flag : setup.source()).blaming(work);
    }

    private Gallery.Sketch pilot(SpaceConvergence chain) {
        return budget -> PilotPicture.of(chain.pilot(), setup.labels());
    }

    private Report inspect() {
        if (setup instanceof SpaceSetup.Sampled sampled) {
            double[][] points = SpaceFlags.points(arguments, setup.coordinates().size());
            return InspectionDescription.ofModel(
                    sampled, blaming(PlaceFlags.AT, () -> sampled.posterior().inspect(points)), arguments);
        }
        PlaceFlags.refuseForUpdate(arguments);
        return InspectionDescription.ofUpdate((SpaceSetup.Written) setup);
    }

    private Report sample() {
        int draws = SampleFlags.draws(arguments, setup.outputs().size());
        // A wrong name is refused now, and not after a long run.
        SampleFlags.shown(arguments, setup.outputs());
        if (!(setup instanceof SpaceSetup.Sampled sampled)) {
            Sample sample =
                    setup.source().blaming(() -> setup.convergence(arguments).sample(draws));
            return SampleDescription.ofChain(setup.subject(arguments), sample).report(arguments);
        }
        Optional<SpaceConvergence> chain =
                SamplerFlags.optionalSampler(arguments).map(any -> setup.convergence(arguments));
        Sample sample = setup.source()
                .blaming(() -> chain.isPresent()
                        ? chain.get().sample(draws)
                        : sampled.posterior().sample(draws));
        // The default sampler takes the pilot's mass for one parameter too.
        boolean fitted = sampled.posterior().mass() == Mass.Named.IDENTITY
                && sample.mass().filter(Mass.Given::isDense).isPresent();
        Mass mass = fitted ? Mass.Named.DENSE : sampled.posterior().mass();
        return SampleDescription.ofSampler(sampled.fields(mass.toString(), sample.mass()), sampled.text(mass), sample)
                .report(arguments);
    }

    private Report rate() {
        SpaceConvergence chain = setup.convergence(arguments);
        SpaceRate rate = setup.source().blaming(chain::rate);
        return new RateDescription(setup.subject(arguments), rate).report(pilot(chain));
    }

    private Report profile() {
        arguments.refuse(
                PlaceFlags.RANGE,
                "is for chains with one parameter; give each point with " + PlaceFlags.AT.name()
                        + ", or none for draws");
        SpaceConvergence chain = setup.convergence(arguments);
        double[][] points = SpaceFlags.points(arguments, setup.coordinates().size());
        SpaceProfile profile = blaming(PlaceFlags.AT, () -> chain.profile(points));
        return new ProfileDescription(setup, setup.subject(arguments), profile).report();
    }

    private Report curvature() {
        SpaceConvergence chain = setup.convergence(arguments);
        List<SpaceCurvature.Pair> pairs =
                SpaceFlags.pairs(arguments, setup.coordinates().size());
        SpaceCurvature curvature = blaming(PlaceFlags.PAIR, () -> chain.curvature(pairs));
        return new CurvatureDescription(setup, setup.subject(arguments), curvature).report();
    }

    private Report burnin() {
        SpaceConvergence chain = setup.convergence(arguments);
        Start start = SpaceFlags.start(arguments);
        Tolerance tolerance = GoalFlags.tolerance(arguments);
        Pairing pairing = SpaceFlags.pairing(arguments);
        SpaceBurnin burnin = blaming(GoalFlags.START, () -> chain.burnin(start, tolerance, pairing));
        return new SpaceBurninDescription(setup.subject(arguments), setup.scale(), meaningOf(start), burnin)
                .report(pilot(chain));
    }

    /** A sentence on the parameters whose values at a given start are not the numbers given; empty if there are none. */
    private String meaningOf(Start start) {
        if (!(setup instanceof SpaceSetup.Sampled sampled && start instanceof Start.Vector given)) return "";
        List<Double> values = sampled.posterior()
                .inspect(DoubleList.unboxed(given.x()))
                .points()
                .get(0)
                .outputs();
        List<String> changed = new ArrayList<>();
        for (int k = 0; k < Math.min(values.size(), given.x().size()) && changed.size() < MOST_NAMED; k++) {
            if (!values.get(k).equals(given.x().get(k)))
                changed.add(setup.outputs().get(k) + " = " + Digits.brief(values.get(k)));
        }
        return changed.isEmpty()
                ? ""
                : " The start is on the unconstrained scale, and stands for " + String.join(", ", changed) + ".";
    }

    private Report runLength() {
        SpaceConvergence chain = setup.convergence(arguments);
        RunGoal goal = GoalFlags.runGoal(arguments);
        Objective of = SpaceFlags.precision(arguments, setup.outputs());
        SpaceRunLength length = blaming(GoalFlags.OF, () -> {
            if (of instanceof Objective.PrecisionOf named) return chain.runLength(named.quantity(), goal);
            if (of instanceof Objective.Precision each) return chain.runLength(each.observable(), goal);
            return chain.runLength(goal);
        });
        String kind = of instanceof Objective.PrecisionOfParameters ? "parameter" : "coordinate";
        String every = of instanceof Objective.PrecisionOf ? length.label() : "every " + kind;
        if (of instanceof Objective.Precision each && !each.observable().equals(Observable.STATE))
            every = each.observable() + " of " + every;
        return new SpaceRunLengthDescription(setup.subject(arguments), kind, every, length, goal).report(pilot(chain));
    }

    private Report tune(SpaceSetup.Sampled sampled) {
        SamplerFamily family = SamplerFlags.family(arguments);
        Objective objective = SamplerFlags.objective(
                arguments, () -> SpaceFlags.start(arguments), () -> SpaceFlags.precision(arguments, setup.outputs()));
        Tuning tuning = blaming(
                objective instanceof Objective.Burnin ? GoalFlags.START : GoalFlags.OF,
                () -> sampled.posterior().tune(family, objective));
        TuningDescription description =
                new TuningDescription(setup.fields(), sampled.text(), Phrases.STANS_STARTS, family, tuning);
        return description
                .report()
                .illustrated(() -> tuning.tried().isEmpty()
                        ? new Gallery(
                                "Which settings are best?",
                                sampled.text(),
                                "",
                                Terms.WORK,
                                List.of(budget ->
                                        PilotPicture.of(sampled.posterior().pilot(), setup.labels())))
                        : TuningGallery.of(sampled.text(), tuning, description.table()));
    }

    private Report compare(SpaceSetup.Sampled sampled) {
        List<Sampler> samplers = SamplerFlags.samplers(arguments);
        for (Sampler sampler : samplers)
            SamplerFlags.SAMPLER.blaming(() -> sampled.posterior().under(sampler));
        return new ComparisonDescription(
                        sampled,
                        setup.source().blaming(() -> sampled.posterior().compare(samplers)))
                .report();
    }
}
