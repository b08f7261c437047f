package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.BurninDescription;
import org.mixrate.cli.command.ChainFlags;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.cli.command.RunLengthDescription;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.picture.RunLengthGallery;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.RunLength;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteInspection;
import org.mixrate.result.finite.FiniteRate;

/** Puts each command's question to a finite chain. */
final class FiniteAnswers {
    private final Arguments arguments;
    private final FiniteChain chain;
    private final FiniteConvergence convergence;
    private final Subject subject;
    private final FinitePictures pictures;

    private FiniteAnswers(Arguments arguments, Progress progress, Flag... own) {
        FiniteFlags.allowOnly(arguments, List.of(own));
        this.arguments = arguments;
        int threads = ChainFlags.threads(arguments);
        progress.report("reading");
        chain = FiniteFlags.chain(arguments);
        convergence = FiniteConvergence.of(chain).withThreads(threads).withProgress(progress);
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

    static Report to(String command, Arguments arguments, Progress progress) {
        return switch (command) {
            case "curvature" -> new FiniteAnswers(arguments, progress, PlaceFlags.PAIR, FiniteKind.NODES).curvature();
            case "profile" -> new FiniteAnswers(arguments, progress, PlaceFlags.AT).profile();
            case "rate" -> new FiniteAnswers(arguments, progress).rate();
            case "burnin" -> new FiniteAnswers(arguments, progress, GoalFlags.START, GoalFlags.TOLERANCE).burnin();
            case "runlength" -> new FiniteAnswers(arguments, progress, GoalFlags.OF, GoalFlags.ERROR).runLength();
            case "inspect" -> new FiniteAnswers(arguments, progress).inspect();
            default -> throw new IllegalArgumentException(command + " takes no finite chain");
        };
    }

    private Report curvature() {
        arguments.refuseTogether(PlaceFlags.PAIR, FiniteKind.NODES);
        List<List<String>> pairs = arguments.all(PlaceFlags.PAIR, text -> StateNames.pair(text, chain));
        FiniteCurvature curvature = pairs.isEmpty()
                ? FiniteFlags.source(arguments).blaming(convergence::curvature)
                : PlaceFlags.PAIR.blaming(() -> convergence.curvature(pairs));
        return new CurvatureDescription(subject, curvature, FiniteFlags.isDirected(arguments))
                .report(arguments.has(FiniteKind.NODES))
                .illustrated(() -> pictures.ofCurvature(curvature));
    }

    private Report profile() {
        List<Integer> states = new ArrayList<>();
        for (List<Integer> listed : arguments.all(PlaceFlags.AT, text -> StateNames.list(text, chain)))
            states.addAll(listed);
        FiniteCurvature curvature = convergence.curvature();
        List<FiniteCurvature.Node> nodes = states.isEmpty()
                ? curvature.nodes()
                : states.stream().map(curvature.nodes()::get).toList();
        return ProfileDescription.of(subject, curvature, nodes).illustrated(() -> pictures.ofProfile(nodes));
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
        double error = GoalFlags.error(arguments);
        StateFunction function =
                GoalFlags.OF.blaming(() -> StateFunction.of(arguments.optional(GoalFlags.OF, String::strip), chain));
        RunLength length = GoalFlags.OF.blaming(() -> convergence.runLength(function.values(), error));
        return new RunLengthDescription(subject, function.text(), error, length)
                .report()
                .illustrated(() -> RunLengthGallery.of(subject.text(), length, error, pictures::histogram));
    }

    private Report inspect() {
        FiniteInspection inspection = convergence.inspect();
        return new InspectionDescription(subject, chain, inspection)
                .report()
                .illustrated(() -> pictures.ofInspection(inspection));
    }
}
