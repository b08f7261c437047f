package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Target;
import org.mixrate.cli.picture.AdaptiveCurve.Sample;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Comparison;
import org.mixrate.result.Comparison.Entry;
import org.mixrate.result.Estimate;
import org.mixrate.result.Profile.Figures;
import org.mixrate.result.Verdict;

/** The page of a {@link Comparison}. */
public final class ComparisonGallery {
    private static final int MOST_CURVES = 7;

    private static final List<Cost> COSTS = List.of(
            new Cost("halving", "to halve the bound on the distance", ComparisonGallery::halving),
            new Cost("burnin", "for the burn-in", ComparisonGallery::burnin),
            new Cost("effectiveDraw", "for one effective draw of x", ComparisonGallery::effectiveDraw));

    private ComparisonGallery() {}

    public static Gallery of(Target target, Comparison comparison, Function<Chain, Convergence> engine) {
        Function<Sampler, PlottedChain> plotting =
                sampler -> new PlottedChain(sampler.on(target), engine.apply(sampler.on(target)));
        List<Entry> entries = comparison.samplers();
        return Gallery.of(
                Glossary.WORK + " " + Glossary.WASSERSTEIN,
                budget -> costs(entries),
                budget -> contractions(entries, plotting, budget));
    }

    private static Picture costs(List<Entry> entries) {
        boolean unequal = entries.stream().anyMatch(entry -> entry.workPerStep() > 1);
        List<Bars> panels = new ArrayList<>();
        Table<Entry> data = new Table<>(entries)
                .column("sampler", entry -> new Value.Words(entry.sampler().toString()))
                .counts("workPerStep", entry -> entry.workPerStep());
        for (Cost cost : COSTS) {
            panels.add(cost.bars(entries, "Steps", "steps", cost::inSteps));
            if (unequal) panels.add(cost.bars(entries, "Work", "units of work", cost::inWork));
            data.column(cost.key() + "Steps", cost::inSteps).column(cost.key() + "Work", cost::inWork);
        }
        String caption =
                "What each sampler needs, so shorter is better. The burn-in is to within 0.1 standard deviations, from"
                        + " the worse of the target's 0.1% and 99.9% quantiles."
                        + (unequal ? "" : " Each step here is one unit of work.");
        return new Picture("The samplers side by side", caption, new Plot(unequal ? 2 : 1, panels), data);
    }

    private static Value.Figure halving(Entry entry, int units) {
        if (entry.rate().rate().isEmpty()) {
            return new Value.Figure(
                    Double.NaN, none -> entry.rate().verdict() == Verdict.UNDECIDED ? "undecided" : "no rate");
        }
        return new Value.Figure(
                units * Math.log(0.5) / Math.log(entry.rate().rate().getAsDouble()), Digits::constant);
    }

    private static Value.Figure burnin(Entry entry, int units) {
        return entry.burnin().isPresent()
                ? Value.exact((double) units * entry.burnin().getAsLong())
                : Value.MISSING;
    }

    private static Value.Figure effectiveDraw(Entry entry, int units) {
        // A bar's label needs no more than four digits.
        return Value.estimate(entry.autocorrelationTime()
                .map(time -> new Estimate(units * time.value(), units * Math.max(time.error(), 1e-4 * time.value()))));
    }

    private static Picture contractions(
            List<Entry> entries, Function<Sampler, PlottedChain> plotting, DrawingBudget budget) {
        int count = Math.min(MOST_CURVES, entries.size());
        Window window = plotting.apply(entries.get(0).sampler()).window();
        List<Series> series = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        boolean incomplete = false;
        int fewest = Integer.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            Sampler sampler = entries.get(i).sampler();
            AdaptiveCurve<Figures> curve =
                    ContractionCurves.trace(plotting.apply(sampler), window, budget.share(1.0 / (count - i)));
            series.add(ContractionCurves.WHOLE.line(sampler.toString(), i, curve.samples(), window.ruler()));
            for (Sample<Figures> sample : curve.samples()) rows.add(new Row(sampler, sample));
            incomplete |= curve.incomplete();
            fewest = Math.min(fewest, curve.samples().size());
        }
        Chart chart =
                Chart.of(window.axis("x"), ContractionCurves.axis("W(x)"), series, List.of(ContractionCurves.ONE));
        String caption =
                "One step multiplies the distance between two copies of a chain started close to x by W(x), so lower is"
                        + " better. Each curve is drawn from " + (incomplete ? "at least " : "") + fewest + " points"
                        + (count < entries.size() ? ", for the first " + count + " samplers." : ".");
        Table<Row> data = new Table<>(rows)
                .column("sampler", row -> new Value.Words(row.sampler().toString()));
        return new Picture(
                "Where each sampler contracts",
                caption,
                Plot.of(chart),
                ContractionCurves.columns(data, Row::sample),
                incomplete);
    }

    private record Row(Sampler sampler, Sample<Figures> sample) {}

    /** {@code amount} takes a sampler and the units that one of its steps counts for. */
    private record Cost(String key, String heading, BiFunction<Entry, Integer, Value.Figure> amount) {
        Value.Figure inSteps(Entry entry) {
            return amount.apply(entry, 1);
        }

        Value.Figure inWork(Entry entry) {
            return amount.apply(entry, entry.workPerStep());
        }

        Bars bars(List<Entry> entries, String measure, String unit, Function<Entry, Value.Figure> value) {
            List<Bars.Bar> bars = Bars.each(entries, entry -> entry.sampler().toString(), value);
            return new Bars(measure + " " + heading, Axis.linear(unit), bars);
        }
    }
}
