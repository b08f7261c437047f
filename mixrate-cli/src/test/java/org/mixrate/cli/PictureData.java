package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.HeatMap;
import org.mixrate.cli.plot.Network;
import org.mixrate.cli.plot.PlotValue;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.plot.Subplot;
import org.mixrate.cli.view.CsvView;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;

/** Holds a picture's CSV to what the picture draws: the numbers of each mark must share a row. */
final class PictureData {
    private final String title;
    private final List<Set<String>> rows = new ArrayList<>();

    private PictureData(Picture picture) throws IOException {
        title = picture.title();
        for (String line : CsvView.forSpreadsheets(picture.data()).lines().toList()) {
            rows.add(Stream.of(line.replace("\"", "").split(",", -1))
                    .map(PictureData::canonical)
                    .collect(Collectors.toSet()));
        }
    }

    static void assertWhole(Gallery gallery) throws IOException {
        for (Gallery.Sketch sketch : gallery.sketches()) {
            Picture picture = sketch.draw(DrawingBudget.of(0.05));
            PictureData data = new PictureData(picture);
            for (Subplot panel : picture.plot().panels()) data.check(panel);
        }
    }

    private static String canonical(String cell) {
        return cell.matches("-?\\d+(\\.\\d+)?(E-?\\d+)?") ? text(Double.parseDouble(cell)) : cell;
    }

    private static String text(double value) {
        return Double.toString(value + 0.0);
    }

    private void check(Subplot panel) {
        if (panel instanceof Chart chart) {
            chart.series().forEach(this::check);
            for (Rule rule : chart.rules()) {
                if (!rule.label().isEmpty()) holds(rule.label(), rule.at());
            }
        } else if (panel instanceof HeatMap map) {
            map.marks().forEach(this::check);
            for (int row = 0; row < map.grid().size(); row++) {
                for (int column = 0; column <= row; column++) {
                    double x = map.grid().get(column).value();
                    double y = map.grid().get(row).value();
                    double cell = map.cell(column, row).value();
                    // A value within its error of 0 is drawn as 0.
                    holds(map.label(), x, y, cell == 0 ? x : cell);
                }
            }
        } else if (panel instanceof Bars bars) {
            for (Bars.Bar bar : bars.bars()) {
                // Some bars show the size of a value, and its sign in their text.
                double size = bar.value().value();
                holds(bar.label(), bar.value().text().startsWith("-") ? -Math.abs(size) : size);
            }
        } else {
            Network network = (Network) panel;
            for (Network.Edge edge : network.edges()) {
                Network.Node from = network.nodes().get(edge.from());
                Network.Node to = network.nodes().get(edge.to());
                holds(from.name() + " – " + to.name(), edge.value().value(), from.x(), from.y(), to.x(), to.y());
            }
        }
    }

    private void check(Series series) {
        for (Series.Point point : series.points()) {
            if (isNamed(point.x())) holds(series.label(), point.y().value());
            else holds(series.label(), point.x().value(), point.y().value());
        }
    }

    /** Whether it is the place of a name in a list, which the data give by that name. */
    private boolean isNamed(PlotValue x) {
        return x.text().matches("\\p{L}.*") && rows.stream().anyMatch(row -> row.contains(x.text()));
    }

    private void holds(String what, double... numbers) {
        List<String> texts = new ArrayList<>();
        for (double number : numbers) {
            if (!Double.isFinite(number)) return;
            texts.add(text(number));
        }
        assertThat(rows.stream().anyMatch(row -> row.containsAll(texts)))
                .as("a row of '%s' holds %s of '%s'", title, texts, what)
                .isTrue();
    }
}
