package org.mixrate.cli.finite;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Objective;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.command.Answers;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.command.SampleFlags;
import org.mixrate.cli.describe.ExactBurninDescription;
import org.mixrate.cli.describe.RunLengthDescription;
import org.mixrate.cli.describe.SampleDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.picture.RunLengthGallery;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Progress;
import org.mixrate.proof.Proof;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.RateResult;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteInspection;
import org.mixrate.result.finite.FiniteProfile;
import org.mixrate.result.finite.FiniteRate;

/** Puts each command's question to a finite chain. */
final class FiniteAnswers extends Answers {
    private final FiniteChain chain;
    private final FiniteConvergence convergence;
    private final Progress progress;
    private final Subject subject;
    private final FinitePictures pictures;

    FiniteAnswers(Arguments arguments, Progress progress) {
        super(arguments);

        this.progress = progress;
        progress.report("reading");
        chain = FiniteFlags.chain(arguments);
        convergence = RunFlags.apply(FiniteConvergence.of(chain), arguments, progress);
        subject = new Subject(
                chain.toString(),
                FiniteFlags.fields(arguments, chain),
                "its stationary law",
                false,
                "the mean of any function that changes by at most 1 per "
                        + (chain.metric().countsHops() ? "hop" : "unit of distance") + " is",
                "the worst of all states",
                chain.metric().countsHops() ? "counts hops" : "");
        pictures = new FinitePictures(chain, convergence);
    }

    @Override
    protected Start start() {
        return arguments
                .optional(GoalFlags.START, name -> Start.state(chain.states().get(StateNames.one(name, chain))))
                .orElse(Start.DEFAULT);
    }

    @Override
    protected Report curvature() {
        arguments.refuseTogether(PlaceFlags.PAIR, FiniteFlags.NODES);
        List<List<String>> pairs = arguments.all(PlaceFlags.PAIR, text -> StateNames.pair(text, chain));
        Optional<Integer> worst = arguments.optional(FiniteFlags.WORST, text ->
                (int) Limit.wholeNumber(Formula.number(text), "the number of rows", 1, Integer.MAX_VALUE));
        FiniteCurvature curvature = pairs.isEmpty()
                ? FiniteFlags.source(arguments).blaming(convergence::curvature)
                : PlaceFlags.PAIR.blaming(() -> convergence.curvature(pairs));
        return new FiniteCurvatureDescription(
                        subject,
                        curvature,
                        arguments.has(FiniteFlags.DIRECTED),
                        arguments.has(FiniteFlags.NODES),
                        worst)
                .report(() -> pictures.ofCurvature(curvature));
    }

    /** Those of --at, by their numbers. */
    private int[] states() {
        return arguments.all(PlaceFlags.AT, text -> StateNames.list(text, chain)).stream()
                .flatMap(List::stream)
                .mapToInt(x -> x)
                .toArray();
    }

    @Override
    protected Report profile() {
        FiniteProfile profile = convergence.profile(chain.names(states()).toArray(new String[0]));
        return new FiniteProfileDescription(subject, profile).report(() -> pictures.ofProfile(profile.points()));
    }

    @Override
    protected Report rate() {
        refuseQuantity();
        FiniteRate rate = convergence.rate();
        return new FiniteRateDescription(subject, chain.states(), rate).report(() -> pictures.ofRate(rate));
    }

    @Override
    protected Proof prove(RateResult numerical) {
        return RunFlags.prover(arguments, progress).prove(chain, (FiniteRate) numerical);
    }

    @Override
    protected Report burnin(Objective.Burnin goal) {
        refuseQuantity();
        Burnin burnin = FiniteFlags.source(arguments).blaming(() -> convergence.burnin(goal.start(), goal.tolerance()));
        Optional<Bound> bound = convergence.bound(burnin);
        ExactBurninDescription description = new ExactBurninDescription(subject, goal, burnin, bound);
        return description.report(() -> FinitePictures.of(burnin, bound).of(description.table(), pictures::histogram));
    }

    @Override
    protected Report runLength(RunGoal goal) {

        StateFunction function =
                GoalFlags.OF.blaming(() -> StateFunction.of(arguments.optional(GoalFlags.OF, String::strip), chain));
        RunLength length = GoalFlags.OF.blaming(() -> convergence.runLength(function.values(), goal));
        return new RunLengthDescription<>(subject, function.text(), goal, length)
                .report(() -> RunLengthGallery.of(length, goal, pictures::histogram));
    }

    @Override
    protected Report inspect() {
        int[] states = states();
        FiniteInspection inspection = convergence.inspect();
        return new FiniteInspectionDescription(subject, chain, inspection, states)
                .report(() -> pictures.ofInspection(inspection));
    }

    @Override
    protected Report sample() {
        Sample sample = convergence.sample(SampleFlags.draws(arguments, 1));
        Visits visits = new Visits(chain, convergence.inspect().stationary(), sample.draws());
        Supplier<Gallery> gallery = () -> pictures.ofSample(sample, visits);
        return new SampleDescription("What does the stationary law look like?", subject, sample, shown(sample), false)
                .report(gallery)
                .extended(new Fields().add("points", visits.table()), visits::tell, gallery);
    }

    private void refuseQuantity() {
        arguments.refuse(
                GoalFlags.ABOUT,
                "is not for a graph or a matrix, whose exact figures hold for every function of slope 1; leave it out");
    }
}
