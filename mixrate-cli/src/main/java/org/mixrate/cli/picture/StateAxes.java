package org.mixrate.cli.picture;

import java.util.List;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.HeatMap;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Subplot;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Picture;

/** Says on the axes of the line's pictures what the state is, such as "x = logit(theta)". */
public record StateAxes(String label) {
    public Gallery in(Gallery gallery) {
        List<Gallery.Sketch> sketches = gallery.sketches().stream()
                .<Gallery.Sketch>map(sketch -> budget -> in(sketch.draw(budget)))
                .toList();
        return new Gallery(gallery.headline(), gallery.terms(), sketches, gallery.simulated());
    }

    private Picture in(Picture picture) {
        Plot plot = new Plot(
                picture.plot().columns(),
                picture.plot().panels().stream().map(this::in).toList());
        return new Picture(picture.title(), picture.caption(), plot, picture.data(), picture.incomplete());
    }

    private Subplot in(Subplot panel) {
        if (panel instanceof Chart chart)
            return new Chart(
                    chart.heading(), named(chart.x()), chart.y(), chart.height(), chart.series(), chart.rules());
        if (panel instanceof HeatMap map)
            return new HeatMap(map.label(), named(map.x()), named(map.y()), map.grid(), map.cells(), map.marks());
        return panel;
    }

    private Axis named(Axis axis) {
        if (label.equals("x") || !List.of("x", "y").contains(axis.label())) return axis;
        // A parameter may itself be called x, and "x = log(x)" would read as an equation.
        String text = label.matches(".*\\b[xy]\\b.*") ? label : axis.label() + " = " + label;
        return new Axis(text, axis.kind(), axis.from(), axis.to(), axis.exact());
    }
}
