package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.cli.picture.LogFrame;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Direction;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.SpaceRate.Point;

/** The pictures of a {@link SpaceRate}. */
record RatePictures(SpaceRate rate) {
    private static final int MOST_BARS = 6;

    /** The pilot run stands in where there is no bulk rate. */
    Gallery gallery(Gallery.Sketch pilot) {
        List<Gallery.Sketch> sketches = new ArrayList<>();
        if (rate.correlations().size() > 1) sketches.add(budget -> decay());
        rate.direction().ifPresent(direction -> sketches.add(budget -> direction(direction)));
        if (rate.bulkRate().isEmpty() || sketches.isEmpty()) sketches.add(pilot);
        return Gallery.of(
                "The rate is the factor by which one step shrinks the slowest difference between the chain's law and its limit.",
                sketches);
    }

    private record Row(String curve, long step, double share, double error) {
        Row(String curve, Point point) {
            this(curve, point.step(), point.share().value(), point.share().error());
        }
    }

    private Picture decay() {
        Function<Point, Value.Figure> step = point -> Value.exact((double) point.step());
        Function<Point, Value.Figure> share =
                point -> isClear(point) ? Value.estimate(Optional.of(point.share())) : Value.MISSING;
        List<Series> series = new ArrayList<>(List.of(
                Series.of("correlation of the slowest function", Series.Mark.DOTS, 0, rate.correlations(), step, share),
                Series.of("mean distance of coupled chains", Series.Mark.LINE, 2, rate.coupled(), step, share)));
        List<Row> rows = new ArrayList<>();
        for (Point point : rate.correlations()) rows.add(new Row("correlation", point));
        for (Point point : rate.coupled()) rows.add(new Row("coupled", point));
        if (rate.bulkRate().isPresent()) {
            List<Point> clear =
                    rate.correlations().stream().filter(RatePictures::isClear).toList();
            Function<Point, Value.Figure> fitted =
                    point -> Value.rough(Math.pow(rate.bulkRate().getAsDouble(), (double) point.step()));
            series.add(Series.of("bulk rateⁿ", Series.Mark.LINE, 1, clear, step, fitted));
            for (Point point : clear)
                rows.add(new Row("bulkRate", point.step(), fitted.apply(point).value(), Double.NaN));
        }
        Table<Row> data = new Table<>(rows)
                .column("curve", row -> new Value.Words(row.curve()))
                .counts("step", Row::step)
                .column("share", row -> Value.exact(row.share()))
                .column("error", row -> Value.exact(row.error()));
        LogFrame frame = new LogFrame(series.get(0), series.subList(1, 2), List.of());
        Chart chart = Chart.of(frame.steps("steps"), frame.vertical("share that is left"), series, List.of());
        String caption =
                "On this log scale the bulk rate is the slope at which the dots fall. A figure that is below its own error is not drawn."
                        + (frame.cutsBounds()
                                ? " The coupled chains' distance is cut off at the top of the frame."
                                : "");
        return new Picture("What the chain remembers", caption, Plot.of(chart), data);
    }

    private static boolean isClear(Point point) {
        return point.share().value() > point.share().error();
    }

    private static Picture direction(Direction direction) {
        List<Direction.Term> terms = direction.terms().stream()
                .filter(term -> term.weight() != 0)
                .limit(MOST_BARS)
                .toList();
        List<Bars.Bar> bars = Bars.each(
                terms,
                Direction.Term::label,
                term -> new Value.Figure(Math.abs(term.weight()), size -> Numbers.text(term.weight(), 2)));
        String caption =
                "How closely the slowest function follows each coordinate, or its square about the mean, as the largest terms of a unit vector.";
        return Picture.ofBars("The slowest direction", caption, "weight, in size", bars, Phrases.table(terms));
    }
}
