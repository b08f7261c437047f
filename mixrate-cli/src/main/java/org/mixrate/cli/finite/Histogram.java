package org.mixrate.cli.finite;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleToLongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.finite.FiniteCurvature;

/** The picture of how the curvatures of the edges are spread. */
final class Histogram {
    private static final int MOST_BINS = 40;

    private Histogram() {}

    /** From {@code from} up to, and without, {@code to}. */
    private record Bin(double from, double to, long count) {}

    static Picture of(FiniteCurvature curvature) {
        List<Bin> bins = bins(curvature);
        List<Series.Point> outline = new ArrayList<>();
        for (Bin bin : bins) {
            Value.Figure count = Value.exact((double) bin.count());
            String span = ExactFigures.text(bin.from()) + " to " + ExactFigures.text(bin.to());
            outline.add(new Series.Point(new Value.Figure(bin.from(), from -> span), count));
            outline.add(new Series.Point(new Value.Figure(bin.to(), to -> span), count));
        }
        Chart chart = Chart.of(
                Axis.linear("curvature κ"),
                Axis.of("edges", Axis.Kind.COUNT).including(0),
                new Series("edges", Series.Mark.COLUMNS, 0, outline),
                Rule.atX("", 0));
        Table<Bin> data = new Table<>(bins)
                .column("from", bin -> ExactFigures.exact(bin.from()))
                .column("to", bin -> ExactFigures.exact(bin.to()))
                .counts("edges", bin -> bin.count());
        String caption = "How many of the " + Names.count(curvature.pairs().size(), "edge")
                + " have each curvature. A bin holds its left end, so every bin left of 0 is negative.";
        return new Picture("Histogram of κ", caption, Plot.of(chart), data);
    }

    private static List<Bin> bins(FiniteCurvature curvature) {
        DoubleSummaryStatistics range =
                curvature.pairs().stream().mapToDouble(ExactFigures::kappa).summaryStatistics();
        if (range.getCount() == 0) return List.of();
        double wanted = Math.min(MOST_BINS, 5 + 2 * Math.sqrt((double) range.getCount()));
        BigDecimal width = roundWidth((Math.max(0, range.getMax()) - Math.min(0, range.getMin())) / wanted);
        double step = width.doubleValue();
        // The nudge keeps 0.3 out of the bin that ends at 3 × 0.1, and is too small to move a value across 0.
        DoubleToLongFunction binOf = kappa -> (long) Math.floor(kappa / step + 1e-9 * Math.abs(kappa / step));
        long first = binOf.applyAsLong(range.getMin());
        long[] counts = new long[(int) (binOf.applyAsLong(range.getMax()) - first + 1)];
        for (FiniteCurvature.Pair pair : curvature.pairs())
            counts[(int) (binOf.applyAsLong(ExactFigures.kappa(pair)) - first)]++;
        LongToDoubleFunction edge =
                index -> width.multiply(BigDecimal.valueOf(first + index)).doubleValue();
        return IntStream.range(0, counts.length)
                .mapToObj(i -> new Bin(edge.applyAsDouble(i), edge.applyAsDouble(i + 1L), counts[i]))
                .toList();
    }

    /** The least of 1, 2 or 5 times a power of ten that is no less. */
    private static BigDecimal roundWidth(double least) {
        if (!(least > 0)) return BigDecimal.valueOf(0.1);
        int power = (int) Math.floor(Math.log10(least));
        double lead = least / Math.pow(10, power);
        return BigDecimal.valueOf(lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10)
                .scaleByPowerOfTen(power);
    }
}
