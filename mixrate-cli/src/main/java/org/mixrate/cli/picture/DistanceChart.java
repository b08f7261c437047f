package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.BurninResult;

/** The picture of any burn-in: distances against steps on a log scale, above a panel of shares from 0 to 1. */
public final class DistanceChart<P extends BurninResult.Distance> {
    /** Up to so many steps, each has its dot. */
    private static final int MOST_DOTS = 40;

    private final List<P> curve;
    private final List<Rule> ending = new ArrayList<>();

    public DistanceChart(List<P> curve, OptionalLong burnin) {
        this.curve = curve;
        if (burnin.isEmpty()) return;
        double steps = (double) burnin.getAsLong();
        ending.add(Rule.atX("burn-in of " + Digits.steps(steps), steps).keyed("burnin"));
    }

    /** A curve that shows its points if they are few. */
    public Series points(String label, int pen, Function<P, Value.Figure> y) {
        return series(label, curve.size() <= MOST_DOTS ? Series.Mark.JOINED_DOTS : Series.Mark.LINE, pen, y);
    }

    public Series line(String label, int pen, Function<P, Value.Figure> y) {
        return series(label, Series.Mark.LINE, pen, y);
    }

    private Series series(String label, Series.Mark mark, int pen, Function<P, Value.Figure> y) {
        return Series.of(label, mark, pen, curve, point -> Value.exact((double) point.step()), y);
    }

    /** {@code levels} are the horizontal rules. The lower panel is left out if there are no {@code shares}. */
    public Picture draw(
            Axis steps,
            Axis distances,
            List<Series> series,
            List<Rule> levels,
            Optional<Series> shares,
            String caption,
            Table<?> data) {
        List<Rule> rules = Stream.concat(levels.stream(), ending.stream()).toList();
        List<Chart> charts = new ArrayList<>(List.of(Chart.of(steps, distances, series, rules)));
        shares.ifPresent(share -> charts.add(Chart.of(steps, Axis.share(share.label()), List.of(share), ending)
                .withHeight(0.35)));
        return new Picture("Distance after each step", caption, new Plot(1, charts), data.withRules(rules));
    }
}
