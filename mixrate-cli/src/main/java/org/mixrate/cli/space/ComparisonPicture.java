package org.mixrate.cli.space;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceComparison;
import org.mixrate.result.SpaceComparison.Entry;

/** The picture of a {@link SpaceComparison}. */
record ComparisonPicture(SpaceComparison comparison) {
    /** The column of each panel. */
    private static final List<String> KEYS = List.of("halvingWork", "burninWork", "effectiveDrawWork");

    Picture draw(Table<Fields> data) {
        List<Bars> panels = List.of(
                bars(
                        "Work to halve what a typical run remembers",
                        entry ->
                                Math.log(0.5) / Math.log(entry.rate().bulkRate().orElse(Double.NaN))),
                bars(
                        "Work for the burn-in",
                        entry -> entry.burnin().steps().isPresent()
                                ? (double) entry.burnin().steps().getAsLong()
                                : Double.NaN),
                bars(
                        "Work for one effective draw of the slowest parameter",
                        entry ->
                                entry.autocorrelationTime().map(Estimate::value).orElse(Double.NaN)));
        Table<Integer> drawn = data.numbered();
        for (int i = 0; i < panels.size(); i++) {
            List<Bars.Bar> bars = panels.get(i).bars();
            drawn.column(KEYS.get(i), row -> Value.exact(bars.get(row).value().value()));
        }
        return new Picture(
                "The samplers side by side",
                "What each sampler needs, so shorter is better. These are estimates, and the burn-in is a 95% upper limit.",
                new Plot(1, panels),
                drawn,
                false);
    }

    private Bars bars(String heading, ToDoubleFunction<Entry> steps) {
        List<Bars.Bar> bars = comparison.samplers().stream()
                .map(entry -> new Bars.Bar(
                        entry.sampler().toString(), Value.rough(entry.workPerStep() * steps.applyAsDouble(entry))))
                .toList();
        return new Bars(heading, Axis.of("units of work", Axis.Kind.LINEAR), bars);
    }
}
