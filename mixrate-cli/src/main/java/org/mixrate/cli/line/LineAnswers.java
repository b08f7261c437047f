package org.mixrate.cli.line;

import java.util.List;
import java.util.Optional;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.BurninDescription;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.NumberFlags;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.command.RunLengthDescription;
import org.mixrate.cli.command.SampleDescription;
import org.mixrate.cli.command.SampleFlags;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.picture.BurninGallery;
import org.mixrate.cli.picture.CurvatureGallery;
import org.mixrate.cli.picture.InspectionGallery;
import org.mixrate.cli.picture.ProfileGallery;
import org.mixrate.cli.picture.RateGallery;
import org.mixrate.cli.picture.RunLengthGallery;
import org.mixrate.cli.picture.Stage;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Ruler;
import org.mixrate.math.DoubleList;
import org.mixrate.numerics.Progress;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Curvature;
import org.mixrate.result.Inspection;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;

/** Puts each command's question to a chain on the line or the circle. */
public record LineAnswers(LineSetup setup, Arguments arguments, Progress progress) {
    public Report to(Question question) {
        return switch (question) {
            case RATE -> rate(setup.chain(arguments));
            case PROFILE -> profile(setup.chain(arguments));
            case CURVATURE -> curvature(setup.chain(arguments));
            case BURNIN -> burnin(setup.chain(arguments));
            case RUNLENGTH -> runLength(setup.chain(arguments));
            case TUNE -> new SamplerChoice(sampled(question), this).tune();
            case COMPARE -> new SamplerChoice(sampled(question), this).compare();
            case INSPECT -> inspect(anyChain());
            case SAMPLE -> sample(anyChain());
        };
    }

    private LineSetup.Sampled sampled(Question question) {
        if (setup instanceof LineSetup.Sampled sampled) return sampled;
        throw new InputException(question.noSamplerIn("a written update"));
    }

    /** Where the question is about the target, any sampler's chain answers it. */
    private Chain anyChain() {
        return setup instanceof LineSetup.Sampled sampled && !arguments.has(SamplerFlags.SAMPLER)
                ? sampled.under(Samplers.randomWalk(1))
                : setup.chain(arguments);
    }

    /** The analyses of the chain. A density or update that is unfit for them is refused in the name of its flag. */
    Convergence convergence(Chain chain) {

        return setup.source()
                .blaming(() -> Convergence.of(chain))
                .withThreads(RunFlags.threads(arguments))
                .withSeed(RunFlags.seed(arguments))
                .withProgress(progress);
    }

    Flag answerable(Flag flag, double... states) {
        return arguments.has(flag) ? setup.answerable(flag, states) : setup.source();
    }

    Observable observable(Observable usual) {
        return arguments.optional(GoalFlags.OF, setup.observables()).orElse(usual);
    }

    private Report rate(Chain chain) {
        Convergence convergence = convergence(chain);
        Rate rate = setup.source().blaming(convergence::rate);
        return new RateDescription(chain, rate)
                .report()
                .illustrated(() -> RateGallery.of(new Stage(chain, convergence), rate));
    }

    private Report profile(Chain chain) {
        arguments.refuseTogether(PlaceFlags.AT, PlaceFlags.RANGE);
        boolean ranged = arguments.has(PlaceFlags.RANGE);
        double[] xs = ranged
                ? arguments.required(PlaceFlags.RANGE, NumberFlags::range)
                : NumberFlags.points(arguments, PlaceFlags.AT);
        Convergence convergence = convergence(chain);
        Profile profile =
                answerable(ranged ? PlaceFlags.RANGE : PlaceFlags.AT, xs).blaming(() -> convergence.profile(xs));
        Ruler ruler = arguments.has(PlaceFlags.AT) ? Ruler.exact() : Ruler.over(profile.points(), Profile.Point::x, 7);
        return ProfileDescription.of(chain, profile, ruler)
                .illustrated(() -> ProfileGallery.of(new Stage(chain, convergence), profile, xs.length > 0, ranged));
    }

    private Report curvature(Chain chain) {
        List<Curvature.Pair> pairs = arguments.all(PlaceFlags.PAIR, LineAnswers::pair);
        Convergence convergence = convergence(chain);
        DoubleList states = new DoubleList();
        for (Curvature.Pair pair : pairs) states.add(pair.x()).add(pair.y());
        Curvature curvature = answerable(PlaceFlags.PAIR, states.toArray()).blaming(() -> convergence.curvature(pairs));
        return CurvatureDescription.of(chain, curvature)
                .illustrated(() -> CurvatureGallery.of(new Stage(chain, convergence), curvature));
    }

    private static Curvature.Pair pair(String text) {
        List<Double> states = NumberFlags.list(text);
        if (states.size() != 2 || states.get(0) - states.get(1) == 0) {
            throw new InputException(
                    "give two different states, as in " + PlaceFlags.PAIR.sample() + "; got '" + text + "'");
        }
        return new Curvature.Pair(states.get(0), states.get(1));
    }

    private Report burnin(Chain chain) {
        Objective.Burnin goal = new Objective.Burnin(GoalFlags.start(arguments), GoalFlags.tolerance(arguments));
        Convergence convergence = convergence(chain);
        Burnin burnin = answerable(GoalFlags.START, extent(goal.start()))
                .blaming(() -> convergence.burnin(goal.start(), goal.tolerance()));
        Optional<Bound> bound = setup.source().blaming(() -> convergence.bound(burnin));
        Report report = new BurninDescription(ChainDescription.subject(chain), goal, burnin, bound).report();
        return report.illustrated(() -> BurninGallery.of(new Stage(chain, convergence), burnin, bound, report.table()));
    }

    /** The outermost states that a start can give. */
    private static double[] extent(Start start) {
        if (start instanceof Start.Draw draw) {
            Support support = draw.law().support();
            return new double[] {Math.nextUp(support.lower()), Math.nextDown(support.upper())};
        }
        return start instanceof Start.Point point ? new double[] {point.x()} : new double[0];
    }

    private Report runLength(Chain chain) {
        Observable observable = observable(chain.parameter());
        RunGoal goal = GoalFlags.runGoal(arguments);
        Convergence convergence = convergence(chain);
        RunLength runLength;
        try {
            runLength = GoalFlags.OF.blaming(() -> convergence.runLength(observable, goal));
        } catch (InputException refusal) {
            // The formula is at fault only if the chain passes without it.
            setup.source().blaming(() -> convergence.runLength(Observable.STATE, RunGoal.DEFAULT));
            throw refusal;
        }
        return new RunLengthDescription(ChainDescription.subject(chain), observable.text(), goal, runLength)
                .report()
                .illustrated(() -> RunLengthGallery.of(new Stage(chain, convergence), runLength, goal));
    }

    private Report inspect(Chain chain) {
        if (chain instanceof Chain.Written) PlaceFlags.refuseForUpdate(arguments);
        double[] xs = NumberFlags.points(arguments, PlaceFlags.AT);
        Convergence convergence = convergence(chain);
        Inspection inspection = answerable(PlaceFlags.AT).blaming(() -> convergence.inspect(xs));
        InspectionDescription description = new InspectionDescription(inspection, chain.parameter(), xs.length > 0);
        Report report = chain instanceof Chain.Sampled sampled
                ? description.ofTarget(sampled.target(), SamplerFlags.optionalSampler(arguments))
                : description.ofUpdate(chain);
        return report.illustrated(() -> InspectionGallery.of(new Stage(chain, convergence), inspection));
    }

    private Report sample(Chain chain) {
        int draws = SampleFlags.draws(arguments, 1);
        Convergence convergence = convergence(chain);
        Sample sample = setup.source()
                .blaming(() -> arguments.has(SamplerFlags.SAMPLER)
                        ? convergence.sample(draws)
                        : convergence.sampleTarget(draws));
        SampleDescription description = chain instanceof Chain.Sampled sampled
                ? SampleDescription.ofSampler(
                        ChainDescription.fields(sampled.target()),
                        sampled.target().toString(),
                        sample)
                : SampleDescription.ofChain(ChainDescription.subject(chain), sample);
        return description.report(arguments);
    }
}
