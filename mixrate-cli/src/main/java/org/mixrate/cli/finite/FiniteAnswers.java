package org.mixrate.cli.finite;

import java.util.List;
import java.util.Optional;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Objective;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.command.BurninDescription;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.command.RunLengthDescription;
import org.mixrate.cli.command.SampleDescription;
import org.mixrate.cli.command.SampleFlags;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.picture.RunLengthGallery;
import org.mixrate.cli.view.Report;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Progress;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteInspection;
import org.mixrate.result.finite.FiniteProfile;
import org.mixrate.result.finite.FiniteRate;

/** Puts each command's question to a finite chain. */
final class FiniteAnswers {
    private final Arguments arguments;
    private final FiniteChain chain;
    private final FiniteConvergence convergence;
    private final Subject subject;
    private final FinitePictures pictures;

    FiniteAnswers(Arguments arguments, Progress progress) {
        this.arguments = arguments;

        progress.report("reading");
        chain = FiniteFlags.chain(arguments);
        convergence = FiniteConvergence.of(chain)
                .withThreads(RunFlags.threads(arguments))
                .withSeed(RunFlags.seed(arguments))
                .withProgress(progress);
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

    Report to(Question question) {
        return switch (question) {
            case RATE -> rate();
            case PROFILE -> profile();
            case CURVATURE -> curvature();
            case BURNIN -> burnin();
            case RUNLENGTH -> runLength();
            case TUNE, COMPARE ->
                throw new InputException(question.noSamplerIn(FiniteFlags.chainOf(FiniteFlags.source(arguments))));
            case INSPECT -> inspect();
            case SAMPLE -> sample();
        };
    }

    private Report curvature() {
        arguments.refuseTogether(PlaceFlags.PAIR, FiniteFlags.NODES);
        List<List<String>> pairs = arguments.all(PlaceFlags.PAIR, text -> StateNames.pair(text, chain));
        Optional<Integer> worst = arguments.optional(FiniteFlags.WORST, text ->
                (int) Limit.wholeNumber(Formula.number(text), "the number of rows", 1, Integer.MAX_VALUE));
        FiniteCurvature curvature = pairs.isEmpty()
                ? FiniteFlags.source(arguments).blaming(convergence::curvature)
                : PlaceFlags.PAIR.blaming(() -> convergence.curvature(pairs));
        return new CurvatureDescription(subject, curvature, FiniteFlags.isDirected(arguments), worst)
                .report(arguments.has(FiniteFlags.NODES))
                .illustrated(() -> pictures.ofCurvature(curvature));
    }

    /** Those of --at, by their numbers. */
    private int[] states() {
        return arguments.all(PlaceFlags.AT, text -> StateNames.list(text, chain)).stream()
                .flatMap(List::stream)
                .mapToInt(x -> x)
                .toArray();
    }

    private Report profile() {
        FiniteProfile profile = convergence.profile(chain.names(states()).toArray(new String[0]));
        return ProfileDescription.of(subject, profile).illustrated(() -> pictures.ofProfile(profile.points()));
    }

    private Report rate() {
        FiniteRate rate = convergence.rate();
        return new RateDescription(subject, chain.states(), rate).report().illustrated(() -> pictures.ofRate(rate));
    }

    private Report burnin() {
        Start start = arguments
                .optional(GoalFlags.START, name -> Start.state(chain.states().get(StateNames.one(name, chain))))
                .orElse(Start.DEFAULT);
        Tolerance tolerance = GoalFlags.tolerance(arguments);
        Burnin burnin = FiniteFlags.source(arguments).blaming(() -> convergence.burnin(start, tolerance));
        Optional<Bound> bound = convergence.bound(burnin);
        Report report = new BurninDescription(subject, new Objective.Burnin(start, tolerance), burnin, bound).report();
        return report.illustrated(() -> pictures.ofBurnin(burnin, bound, report.table()));
    }

    private Report runLength() {
        RunGoal goal = GoalFlags.runGoal(arguments);
        StateFunction function =
                GoalFlags.OF.blaming(() -> StateFunction.of(arguments.optional(GoalFlags.OF, String::strip), chain));
        RunLength length = GoalFlags.OF.blaming(() -> convergence.runLength(function.values(), goal));
        return new RunLengthDescription(subject, function.text(), goal, length)
                .report()
                .illustrated(() -> RunLengthGallery.of(subject.text(), length, goal, pictures::histogram));
    }

    private Report inspect() {
        int[] states = states();
        FiniteInspection inspection = convergence.inspect();
        return new InspectionDescription(subject, chain, inspection)
                .report(states)
                .illustrated(() -> pictures.ofInspection(inspection));
    }

    private Report sample() {
        Sample sample = convergence.sample(SampleFlags.draws(arguments, 1));
        Visits visits = new Visits(chain, convergence.inspect().stationary(), sample.draws());
        Report report = SampleDescription.ofChain(subject, sample).report(arguments);
        report.fields().add("points", visits.table());
        return report.followedBy(visits::story).illustrated(() -> pictures.ofSample(sample, visits));
    }
}
