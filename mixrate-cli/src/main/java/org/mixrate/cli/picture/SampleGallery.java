package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Statistics;
import org.mixrate.result.Sample;

/** The page of a {@link Sample}: histograms and traces of a {@link ShownOutputs} of its outputs. */
public final class SampleGallery {
    private static final int USUAL_OUTPUTS = 6;
    private static final int MOST_OUTPUTS = 24;
    private static final int MOST_CHAINS = 4;
    private static final int POINTS_A_TRACE = 200;
    private static final int BINS = 40;

    private SampleGallery() {}

    private record Spot(String name, int chain, double x, double y) {}

    public static Gallery of(Sample sample, ShownOutputs selection) {
        int room = selection.named().isEmpty() ? USUAL_OUTPUTS : MOST_OUTPUTS;
        int[] shown = selection.first(room).stream().mapToInt(k -> k).toArray();
        String omission = selection.omission(room);
        List<Gallery.Sketch> sketches = shown.length == 0
                ? List.of(budget -> PilotPicture.of(Optional.empty(), List.of("x")))
                : List.of(budget -> histograms(sample, omission, shown), budget -> traces(sample, omission, shown));
        return Gallery.of("", sketches);
    }

    private static Picture histograms(Sample sample, String omission, int[] shown) {
        List<Chart> charts = new ArrayList<>();
        List<Spot> all = new ArrayList<>();
        Sample.Draws draws = sample.draws();
        for (int k : shown) {
            Sample.Summary row = sample.summary().get(k);
            double[] values = IntStream.range(0, draws.count())
                    .mapToDouble(draw -> draws.value(draw, k))
                    .sorted()
                    .toArray();
            double from = Statistics.quantileOfSorted(values, 0.002);
            double width = (Statistics.quantileOfSorted(values, 0.998) - from) / BINS;
            // A value that hardly ever changes gets one narrow column, in the middle.
            if (width == 0) {
                width = Math.max(1, Math.abs(from)) / BINS;
                from -= (BINS + 1) * width / 2;
            }
            int[] counts = new int[BINS];
            for (double value : values) {
                if (value >= from && (value - from) / width < BINS) counts[(int) ((value - from) / width)]++;
            }
            List<Spot> bins = new ArrayList<>();
            for (int edge = 1; edge <= 2 * BINS; edge++) {
                int bin = (edge - 1) / 2;
                bins.add(new Spot(row.name(), 0, from + (edge - 1 - bin) * width, counts[bin] / width / values.length));
            }
            all.addAll(bins);
            Series outline = Series.of(
                    "density",
                    Series.Mark.COLUMNS,
                    0,
                    bins,
                    spot -> new Value.Figure(spot.x(), Digits::brief),
                    spot -> Value.rough(spot.y()));
            charts.add(Chart.of(
                            Axis.linear(row.name()),
                            Axis.linear("density of " + row.name()).including(0),
                            outline)
                    .withHeight(0.6));
        }
        Table<Spot> data = new Table<>(all)
                .names("name", spot -> spot.name())
                .column("x", spot -> Value.exact(spot.x()))
                .column("density", spot -> Value.exact(spot.y()));
        String caption = "Histograms in " + BINS + " bins, between the 0.2% and 99.8% quantiles. " + omission;
        return new Picture("The draws", caption.strip(), new Plot(Math.min(2, shown.length), charts), data);
    }

    /** Of the outputs at these places. {@code omission} ends the caption. */
    public static Picture traces(Sample sample, String omission, int... shown) {
        List<Chart> charts = new ArrayList<>();
        List<Spot> all = new ArrayList<>();
        Sample.Draws draws = sample.draws();
        for (int k : shown) {
            String name = sample.summary().get(k).name();
            List<Series> series = new ArrayList<>();
            for (int chain = 0; chain < Math.min(MOST_CHAINS, draws.chains()); chain++) {
                int length = draws.first(chain + 1) - draws.first(chain);
                List<Spot> spots = new ArrayList<>();
                for (int step = 0; step < length; step += 1 + (length - 1) / POINTS_A_TRACE)
                    spots.add(new Spot(name, chain + 1, step + 1, draws.value(draws.first(chain) + step, k)));
                all.addAll(spots);
                series.add(Series.of(
                        "chain " + (chain + 1),
                        Series.Mark.LINE,
                        chain,
                        spots,
                        spot -> Value.exact(spot.x()),
                        spot -> new Value.Figure(spot.y(), Digits::brief)));
            }
            charts.add(Chart.of(Axis.of("step", Axis.Kind.COUNT).including(0), Axis.linear(name), series, List.of())
                    .withHeight(0.45));
        }
        Table<Spot> data = new Table<>(all)
                .names("name", spot -> spot.name())
                .counts("chain", spot -> spot.chain())
                .counts("step", spot -> (long) spot.x())
                .column("value", spot -> Value.exact(spot.y()));
        String caption = "Each chain, thinned to at most " + POINTS_A_TRACE
                + " draws. Chains that mix cannot be told apart. " + omission;
        return new Picture("The first chains", caption.strip(), new Plot(1, charts), data);
    }
}
