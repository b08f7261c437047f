package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.picture.LogFrame;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceBurnin.Point;

/** The picture of a {@link SpaceBurnin}. Its goal and its tolerance are in words. */
record BurninPicture(SpaceBurnin burnin, String goal, String tolerance) {
    /** Up to so many steps, each has its dot. */
    private static final int MOST_DOTS = 40;

    Picture draw(Table<Point> data) {
        List<Point> rows = burnin.curve();
        Series.Mark mark = rows.size() <= MOST_DOTS ? Series.Mark.JOINED_DOTS : Series.Mark.LINE;
        Function<Point, Value.Figure> step = point -> Value.exact((double) point.step());
        double floor = burnin.tolerance().value() / 300;
        List<Series> series = List.of(
                Series.of(
                        "bound from coupled pairs",
                        mark,
                        0,
                        rows,
                        step,
                        point -> Value.rough(point.distance() > floor ? point.distance() : Double.NaN)),
                Series.of(
                        "its 95% upper limit",
                        Series.Mark.LINE,
                        1,
                        rows,
                        step,
                        point -> Value.rough(point.upper() > floor ? point.upper() : Double.NaN)),
                Series.of(
                        "error in a mean, at least",
                        mark,
                        2,
                        rows,
                        step,
                        point -> Value.rough(point.lower() > floor ? point.lower() : Double.NaN)));
        List<Rule> ending = new ArrayList<>();
        burnin.steps()
                .ifPresent(steps -> ending.add(Rule.atX("burn-in of " + Digits.steps((double) steps), (double) steps)
                        .keyed("burnin")));
        List<Rule> rules = new ArrayList<>(List.of(
                Rule.atY("tolerance " + tolerance, burnin.tolerance().value()).keyed("tolerance")));
        rules.addAll(ending);
        LogFrame frame = new LogFrame(series.get(2), series.subList(0, 2), rules);
        Axis steps = frame.steps("step");
        Series apart = Series.of(
                "pairs apart", mark, 3, rows, step, point -> new Value.Figure(point.apart(), Digits::percent));
        Plot plot = Plot.of(
                Chart.of(
                        steps,
                        frame.vertical(
                                "Wasserstein distance" + (burnin.tolerance().inStandardDeviations() ? ", sd" : "")),
                        series,
                        rules),
                Chart.of(
                                steps,
                                Axis.of("pairs apart", Axis.Kind.LINEAR)
                                        .including(0)
                                        .including(1),
                                List.of(apart),
                                ending)
                        .withHeight(0.35));
        String caption = "The distance between the chain's law and " + goal
                + " after each step lies between the lowest curve and the highest, on a log scale."
                + (frame.cutsBounds() ? " The bound is cut off at the top of the frame." : "")
                + " Below, the share of the " + Names.count(burnin.pairs(), "pair")
                + " that had not yet come together.";
        return new Picture("Distance after each step", caption, plot, data.withRules(rules), false);
    }
}
