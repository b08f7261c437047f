package org.mixrate.cli.line;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.Convergence;
import org.mixrate.Tuner;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Answers;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.NumberFlags;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.command.SampleFlags;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.command.TunedFirst;
import org.mixrate.cli.describe.ExactBurninDescription;
import org.mixrate.cli.describe.RunLengthDescription;
import org.mixrate.cli.describe.TuningDescription;
import org.mixrate.cli.picture.BurninGallery;
import org.mixrate.cli.picture.ComparisonGallery;
import org.mixrate.cli.picture.CurvatureGallery;
import org.mixrate.cli.picture.InspectionGallery;
import org.mixrate.cli.picture.PlottedChain;
import org.mixrate.cli.picture.ProfileGallery;
import org.mixrate.cli.picture.RateGallery;
import org.mixrate.cli.picture.RunLengthGallery;
import org.mixrate.cli.picture.TuningGallery;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Ruler;
import org.mixrate.math.DoubleList;
import org.mixrate.numerics.Progress;
import org.mixrate.proof.Proof;
import org.mixrate.reason.AnalysisReason;
import org.mixrate.reason.ProofReason;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Comparison;
import org.mixrate.result.Curvature;
import org.mixrate.result.Inspection;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.RateResult;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;
import org.mixrate.result.Tuning;

/** Puts each command's question to a chain on the line or the circle. */
public final class LineAnswers extends Answers {
    private final LineSetup setup;
    private final Progress progress;

    public LineAnswers(LineSetup setup, Arguments arguments, Progress progress) {
        super(arguments);
        this.setup = setup;
        this.progress = progress;
    }

    /** Where the question is about the target, any sampler's chain answers it. */
    private Chain anyChain() {
        return setup instanceof LineSetup.Sampled sampled && !arguments.has(SamplerFlags.SAMPLER)
                ? sampled.under(Samplers.randomWalk(1))
                : setup.chain(arguments);
    }

    /** The analyses of the chain. A density or update that is unfit for them is refused in the name of its flag. */
    private Convergence convergence(Chain chain) {
        return RunFlags.apply(setup.source().blaming(() -> Convergence.of(chain)), arguments, progress);
    }

    private Flag answerable(Flag flag, double... states) {
        return arguments.has(flag) ? setup.answerable(flag, states) : setup.source();
    }

    private Observable observable(Observable usual) {
        return arguments.optional(GoalFlags.OF, setup.observables()).orElse(usual);
    }

    @Override
    protected Start start() {
        return arguments.optional(GoalFlags.START, setup.starts()).orElse(Start.DEFAULT);
    }

    @Override
    protected Optional<TunedFirst> tunedFirst() {
        if (!(setup instanceof LineSetup.Sampled sampled)) return Optional.empty();
        return Optional.of(new TunedFirst(
                (family, objective) -> tuner(sampled.target()).choose(family, objective, sampled.inverseMass()),
                this::start,
                () -> new Objective.Precision(observable(sampled.target().parameter())),
                tuned -> new LineAnswers(setup, tuned, progress)));
    }

    @Override
    protected Report rate() {
        Chain chain = setup.chain(arguments);
        Convergence convergence = convergence(chain);
        Rate rate = setup.source().blaming(convergence::rate);
        return new LineRateDescription(chain, rate)
                .report(() -> RateGallery.of(new PlottedChain(chain, convergence), rate));
    }

    @Override
    protected Proof prove(RateResult numerical) {
        if (!LineFlags.nameAChain(arguments))
            return new Proof.Missing(ProofReason.NOT_COVERED_BY_VERIFIER.of("a chain that is read from a program"));
        if (!setup.chain(arguments).support().equals(Support.LINE))
            return new Proof.Missing(ProofReason.NOT_COVERED_BY_VERIFIER.of("a support other than the whole line"));
        return RunFlags.prover(arguments, progress).prove(LineFlags.text(arguments), (Rate) numerical);
    }

    @Override
    protected Report profile() {
        Chain chain = setup.chain(arguments);
        arguments.refuseTogether(PlaceFlags.AT, PlaceFlags.RANGE);
        boolean ranged = arguments.has(PlaceFlags.RANGE);
        double[] xs = ranged
                ? arguments.required(PlaceFlags.RANGE, NumberFlags::range)
                : NumberFlags.points(arguments, PlaceFlags.AT);
        Convergence convergence = convergence(chain);
        Profile profile =
                answerable(ranged ? PlaceFlags.RANGE : PlaceFlags.AT, xs).blaming(() -> convergence.profile(xs));
        Ruler ruler = arguments.has(PlaceFlags.AT) ? Ruler.exact() : Ruler.over(profile.points(), Profile.Point::x, 7);
        return new LineProfileDescription(chain, profile, ruler)
                .report(() -> ProfileGallery.of(new PlottedChain(chain, convergence), profile, xs.length > 0, ranged));
    }

    @Override
    protected Report curvature() {
        Chain chain = setup.chain(arguments);
        List<Curvature.Pair> pairs = arguments.all(PlaceFlags.PAIR, LineAnswers::pair);
        Convergence convergence = convergence(chain);
        DoubleList states = new DoubleList();
        for (Curvature.Pair pair : pairs) states.add(pair.x()).add(pair.y());
        Curvature curvature = answerable(PlaceFlags.PAIR, states.toArray()).blaming(() -> convergence.curvature(pairs));
        return new LineCurvatureDescription(chain, curvature)
                .report(() -> CurvatureGallery.of(new PlottedChain(chain, convergence), curvature));
    }

    @Override
    protected Report burnin(Objective.Burnin goal) {
        Chain chain = setup.chain(arguments);
        Convergence convergence = convergence(chain);
        Burnin burnin = answerable(GoalFlags.START, extent(goal.start()))
                .blaming(() -> convergence.burnin(goal.start(), goal.tolerance()));
        Optional<Bound> bound = setup.source().blaming(() -> convergence.bound(burnin));
        ExactBurninDescription description =
                new ExactBurninDescription(ChainDescription.subject(chain), goal, burnin, bound);
        return description.report(
                () -> BurninGallery.of(new PlottedChain(chain, convergence), burnin, bound, description.table()));
    }

    @Override
    protected Report runLength(RunGoal goal) {
        Chain chain = setup.chain(arguments);
        Observable observable = observable(chain.parameter());
        Convergence convergence = convergence(chain);
        RunLength length;
        try {
            length = GoalFlags.OF.blaming(() -> convergence.runLength(observable, goal));
        } catch (InputException refusal) {
            // The formula is at fault only if the chain passes without it.
            setup.source().blaming(() -> convergence.runLength(Observable.STATE, RunGoal.DEFAULT));
            throw refusal;
        }
        return new RunLengthDescription<>(ChainDescription.subject(chain), observable.text(), goal, length)
                .report(() -> RunLengthGallery.of(new PlottedChain(chain, convergence), length, goal));
    }

    @Override
    protected Report inspect() {
        Chain chain = anyChain();
        if (chain instanceof Chain.Written) PlaceFlags.refuseForUpdate(arguments);
        double[] xs = NumberFlags.points(arguments, PlaceFlags.AT);
        Convergence convergence = convergence(chain);
        Inspection inspection = answerable(PlaceFlags.AT).blaming(() -> convergence.inspect(xs));
        return new LineInspectionDescription(chain, SamplerFlags.optionalSampler(arguments), inspection, xs.length > 0)
                .report(() -> InspectionGallery.of(new PlottedChain(chain, convergence), inspection));
    }

    @Override
    protected Report sample() {
        Chain chain = anyChain();
        int draws = SampleFlags.draws(arguments, 1);
        Convergence convergence = convergence(chain);
        boolean named = arguments.has(SamplerFlags.SAMPLER);
        Sample sample =
                setup.source().blaming(() -> named ? convergence.sample(draws) : convergence.sampleTarget(draws));
        return chain instanceof Chain.Sampled sampled
                ? ofSampler(ChainDescription.subject(sampled.target()), sample)
                : ofUpdate(ChainDescription.subject(chain), sample);
    }

    @Override
    protected Report tune(SamplerFamily family) {
        if (!(setup instanceof LineSetup.Sampled sampled)) return super.tune(family);
        Target target = sampled.target();
        Objective objective = SamplerFlags.objective(
                arguments, this::start, () -> new Objective.Precision(observable(target.parameter())));
        Tuner tuner = tuner(target);
        Flag answerable = answerable(objective instanceof Objective.Burnin ? GoalFlags.START : GoalFlags.OF);
        Function<Objective, Tuning> by =
                aim -> answerable.blaming(() -> tuner.tune(family, aim, sampled.inverseMass()));
        Tuning tuning = SamplerFlags.namesObjective(arguments) ? by.apply(objective) : byRateOrElseBurnin(by, family);
        TuningDescription description =
                new TuningDescription(ChainDescription.subject(target), "a far quantile", family, tuning);
        return description.report(() -> TuningGallery.of(tuning, description.table()));
    }

    /** On most skewed targets no step of MALA has a rate, and yet some steps are much better than others. */
    private static Tuning byRateOrElseBurnin(Function<Objective, Tuning> by, SamplerFamily family) {
        Tuning byRate = by.apply(new Objective.Rate());
        if (byRate.best().isPresent()) return byRate;
        Tuning byBurnin = by.apply(new Objective.Burnin(Start.DEFAULT, Tolerance.DEFAULT));
        AnalysisReason neither = family.kind() == SamplerFamily.Kind.RWM
                ? AnalysisReason.RANDOM_WALK_WITHOUT_RATE_OR_BURNIN
                : AnalysisReason.GRADIENT_SAMPLER_WITHOUT_RATE_OR_BURNIN;
        return byBurnin.withCaveat(
                (byBurnin.best().isEmpty() ? neither : AnalysisReason.TUNED_BY_BURNIN).of(family.kind()));
    }

    @Override
    protected Report compare(List<Sampler> named) {
        if (!(setup instanceof LineSetup.Sampled sampled)) return super.compare(named);
        List<Sampler> samplers =
                named.stream().map(sampler -> sampled.under(sampler).sampler()).toList();
        Tuner tuner = tuner(sampled.target());
        Comparison comparison = setup.source().blaming(() -> tuner.compare(samplers));
        return new LineComparisonDescription(sampled.target(), comparison)
                .report(() -> ComparisonGallery.of(sampled.target(), comparison, this::convergence));
    }

    private Tuner tuner(Target target) {
        return RunFlags.apply(setup.source().blaming(() -> Tuner.on(target)), arguments, progress);
    }

    private static Curvature.Pair pair(String text) {
        List<Double> states = NumberFlags.list(text);
        if (states.size() != 2 || states.get(0) - states.get(1) == 0) {
            throw new InputException(
                    "give two different states, as in " + PlaceFlags.PAIR.sample() + "; got '" + text + "'");
        }
        return new Curvature.Pair(states.get(0), states.get(1));
    }

    /** The outermost states that a start can give. */
    private static double[] extent(Start start) {
        if (start instanceof Start.Draw draw) {
            Support support = draw.law().support();
            return new double[] {Math.nextUp(support.lower()), Math.nextDown(support.upper())};
        }
        return start instanceof Start.Point point ? new double[] {point.x()} : new double[0];
    }
}
