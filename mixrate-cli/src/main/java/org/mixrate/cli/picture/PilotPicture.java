package org.mixrate.cli.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.PilotRun;

/** The pilot run's draws, chain by chain: what there is to show when a question has no answer. */
public final class PilotPicture {
    private static final int MOST_CHAINS = 64;

    private PilotPicture() {}

    private record Draw(int chain, double value) {}

    public static Picture of(Optional<PilotRun> pilot, List<String> coordinates) {
        String name = coordinates.get(pilot.map(PilotRun::worst).orElse(0));
        List<List<Double>> chains = pilot.map(PilotRun::worstDraws).orElse(List.of());
        List<Draw> draws = new ArrayList<>();
        for (int chain = 0; chain < Math.min(MOST_CHAINS, chains.size()); chain++) {
            for (double value : chains.get(chain)) draws.add(new Draw(chain + 1, value));
        }
        Series dots = Series.of(
                name, Series.Mark.DOTS, 0, draws, draw -> Value.exact(draw.chain()), draw -> Value.rough(draw.value()));
        Chart chart = Chart.of(Axis.of("chain", Axis.Kind.COUNT).including(0).including(1), Axis.linear(name), dots);
        String caption = draws.isEmpty()
                ? "The pilot run did not end, so there are no draws."
                : "Draws of " + name
                        + ", the coordinate on which the chains of the pilot run agree least, on the scale that they move."
                        + " Chains that mix all cover the same range.";
        Table<Draw> data = new Table<>(draws)
                .counts("chain", draw -> draw.chain())
                .column("value", draw -> Value.exact(draw.value()));
        return new Picture("The pilot run", caption, Plot.of(chart), data);
    }
}
