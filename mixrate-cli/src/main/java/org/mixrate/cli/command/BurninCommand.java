package org.mixrate.cli.command;

import java.util.List;
import java.util.Optional;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.picture.BurninGallery;
import org.mixrate.cli.picture.Stage;
import org.mixrate.cli.view.Report;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;

/** The distance to the target after each step, and the step from which it stays within a tolerance. */
final class BurninCommand implements LineCommand {
    @Override
    public String name() {
        return "burnin";
    }

    @Override
    public String summary() {
        return "How many steps should be discarded?";
    }

    @Override
    public List<Flag> flags() {
        return ChainFlags.with(GoalFlags.START, GoalFlags.TOLERANCE);
    }

    @Override
    public List<List<String>> examples() {
        return List.of(
                List.of(
                        "--target",
                        "normal(0, 1)",
                        "--sampler",
                        "rwm(step=0.5)",
                        "--start",
                        "10",
                        "--tolerance",
                        "0.01"),
                List.of("--update", "x = normal_rng(0.9 * x, 1);", "--start", "normal(0, 10)", "--csv"));
    }

    @Override
    public Report run(Arguments arguments, ChainFlags flags) {

        Chain chain = flags.chain();
        Objective.Burnin goal = new Objective.Burnin(GoalFlags.start(arguments), GoalFlags.tolerance(arguments));
        Convergence convergence = flags.convergence(chain);
        Burnin burnin = flags.answerable(GoalFlags.START, extent(goal.start()))
                .blaming(() -> convergence.burnin(goal.start(), goal.tolerance()));
        Optional<Bound> bound =
                burnin.curve().isEmpty() ? Optional.empty() : flags.source().blaming(() -> convergence.bound(burnin));
        Report report = new BurninDescription(Subject.of(chain), goal, burnin, bound).report();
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
}
