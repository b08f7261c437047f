package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.mixrate.cli.picture.AdaptiveCurve.Sample;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Ruler;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.Profile;
import org.mixrate.result.Profile.Figures;

/** W(x) and its two parts, as curves and as columns. */
public enum ContractionCurves {
    WHOLE("w", "W(x)", Figures::w),
    POINTWISE("wPointwise", "pointwise part", Figures::wPointwise),
    REJECTION("rejection", "rejection probability", Figures::rejection);

    /** The line below which a step contracts. */
    public static final Rule ONE = Rule.atY("", 1);

    private static final int COARSE = 40;

    private final String key;
    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // An accessor has no state.
    private final ToDoubleFunction<Figures> part;

    ContractionCurves(String key, String label, ToDoubleFunction<Figures> part) {
        this.key = key;
        this.label = label;
        this.part = part;
    }

    public static AdaptiveCurve<Figures> trace(PlottedChain plotted, Window window, DrawingBudget budget) {
        return AdaptiveCurve.trace(
                window,
                x -> plotted
                        .charged(budget, () -> plotted.convergence.profile(x).points(), x.length)
                        .stream()
                        .map(Profile.Point::figures)
                        .toList(),
                figures -> Math.log1p(figures.w()) + figures.rejection(),
                budget);
    }

    public static Axis axis(String label) {
        return Axis.of(label, Axis.Kind.FACTOR).including(0);
    }

    /** A line for each of the three. */
    public static List<Series> lines(List<Sample<Figures>> samples, Ruler ruler) {
        List<Series> lines = new ArrayList<>();
        for (ContractionCurves part : values()) lines.add(part.line(part.label, lines.size(), samples, ruler));
        return lines;
    }

    /** A coarse line shows its points, since nothing is known between them. */
    public Series line(String name, int pen, List<Sample<Figures>> samples, Ruler ruler) {
        return series(name, samples.size() < COARSE ? Series.Mark.JOINED_DOTS : Series.Mark.LINE, pen, samples, ruler);
    }

    Series series(String name, Series.Mark mark, int pen, List<Sample<Figures>> samples, Ruler ruler) {
        return Series.of(name, mark, pen, samples, sample -> ruler.figure(sample.x()), this::of);
    }

    /** Adds the columns of a profile's CSV. */
    public static <R> Table<R> columns(Table<R> table, Function<R, Sample<Figures>> sample) {
        table.column("x", row -> Value.exact(sample.apply(row).x()));
        for (ContractionCurves part : values()) table.column(part.key, row -> part.of(sample.apply(row)));
        return table.column("error", row -> Value.error(WHOLE.estimate(sample.apply(row))));
    }

    private Value.Figure of(Sample<Figures> sample) {
        return Value.estimate(estimate(sample));
    }

    private Optional<Estimate> estimate(Sample<Figures> sample) {
        return sample.value().map(figures -> new Estimate(part.applyAsDouble(figures), figures.error()));
    }
}
