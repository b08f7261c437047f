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
        Row(String curve, SpaceRate.Point point) {
            this(curve, point.step(), point.share().value(), point.share().error());
        }
    }

    private Picture decay() {
        Function<SpaceRate.Point, Value.Figure> step = point -> Value.exact((double) point.step());
        Function<SpaceRate.Point, Value.Figure> share =
                point -> Value.estimate(Optional.of(point.share()).filter(left -> left.value() > left.error()));
        List<Series> series = new ArrayList<>(List.of(
                Series.of("correlation of the slowest function", Series.Mark.DOTS, 0, rate.correlations(), step, share),
                Series.of("mean distance of coupled chains", Series.Mark.LINE, 2, rate.coupled(), step, share)));
        List<SpaceRate.Point> clear = rate.correlations().stream()
                .filter(point -> point.share().value() > point.share().error())
                .toList();
        rate.bulkRate()
                .ifPresent(value -> series.add(Series.of(
                        "bulk rateⁿ",
                        Series.Mark.LINE,
                        1,
                        clear,
                        step,
                        point -> Value.rough(Math.pow(value, (double) point.step())))));
        List<Row> rows = new ArrayList<>();
        for (SpaceRate.Point point : rate.correlations()) rows.add(new Row("correlation", point));
        for (SpaceRate.Point point : rate.coupled()) rows.add(new Row("coupled", point));
        rate.bulkRate().ifPresent(value -> {
            for (SpaceRate.Point point : clear)
                rows.add(new Row("bulkRate", point.step(), Math.pow(value, (double) point.step()), Double.NaN));
        });
        Table<Row> data = new Table<>(rows)
                .column("curve", row -> new Value.Words(row.curve()))
                .column("step", row -> new Value.Count(row.step()))
                .column("share", row -> Value.exact(row.share()))
                .column("error", row -> Value.exact(row.error()));
        LogFrame frame = new LogFrame(series.get(0), series.subList(1, 2), List.of());
        Chart chart = Chart.of(frame.steps("steps"), frame.vertical("share that is left"), series, List.of());
        return new Picture(
                "What the chain remembers",
                "On this log scale the bulk rate is the slope at which the dots fall. A figure that is below its own error is not drawn."
                        + (frame.cutsBounds()
                                ? " The coupled chains' distance is cut off at the top of the frame."
                                : ""),
                Plot.of(chart),
                data);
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
