package org.mixrate.cli.svg;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Bars;
import org.mixrate.cli.plot.Chart;
import org.mixrate.cli.plot.HeatMap;
import org.mixrate.cli.plot.Network;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.plot.Subplot;

/** Lays a plot out as SVG. Styles are attributes, not CSS, so that editors and converters draw it as a browser does. */
public final class Drawing {
    /** At this width the letters are 8 points high when the plot fills a line of 15 cm. */
    public static final int WIDE = 700;

    /** What a phone of 360 pixels has left inside the page's margins. */
    public static final int NARROW = 328;

    private static final double PADDING = 4;
    private static final double GUTTER = 20;

    private final Plot plot;
    private final List<Painter> painters = new ArrayList<>();
    private final Legend legend = new Legend();

    public Drawing(Plot plot) {
        this.plot = plot;
        for (int i = 0; i < plot.panels().size(); i++) painters.add(painter(i));
        for (Painter painter : painters) painter.enter(legend);
    }

    private Painter painter(int index) {
        Subplot panel = plot.panels().get(index);
        if (panel instanceof HeatMap map) return new HeatMapPainter(map);
        if (panel instanceof Network network) return new NetworkPainter(network);
        if (panel instanceof Bars bars) return new BarsPainter(bars);
        Chart chart = (Chart) panel;
        List<Chart> column = sharing(chart, Chart::x, other -> other % plot.columns() == index % plot.columns());
        List<Chart> row = sharing(chart, Chart::y, other -> other / plot.columns() == index / plot.columns());
        boolean wordedBelow = plot.columns() == 1
                && index + 1 < plot.panels().size()
                && plot.panels().get(index + 1) instanceof Chart below
                && below.x().label().equals(chart.x().label());
        return new ChartPainter(chart, column, row, !wordedBelow);
    }

    /** The charts at these places whose axis has the same label, and so gets the same scale. */
    private List<Chart> sharing(Chart chart, Function<Chart, Axis> axis, IntPredicate place) {
        List<Chart> sharing = new ArrayList<>();
        for (int i = 0; i < plot.panels().size(); i++) {
            if (place.test(i)
                    && plot.panels().get(i) instanceof Chart other
                    && axis.apply(other).label().equals(axis.apply(chart).label())) sharing.add(other);
        }
        return sharing;
    }

    /** A file of its own. The title and the description are metadata, since a paper sets its own caption. */
    public String standalone(String title, String description) {
        Element svg = new Element("svg").set("xmlns", "http://www.w3.org/2000/svg");
        svg.add("title").text(title);
        svg.add("desc").text(description);
        paint(svg, "panel", WIDE, false);
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + svg.xml() + "\n";
    }

    /** For a page, in which {@code id} must be unique. Each panel's data lie under an invisible {@code rect.frame}. */
    public String inline(String id, int width, String title) {
        Element svg = new Element("svg").described(title);
        paint(svg, id, width, true);
        return svg.xml();
    }

    /** For each panel. They hold at every width. */
    public List<List<HoverValues>> traces() {
        return painters.stream().map(Painter::traces).toList();
    }

    private void paint(Element svg, String id, int width, boolean framed) {
        svg.add("rect").set("width", "100%").set("height", "100%").set("fill", "#ffffff");
        int columns = width < WIDE ? 1 : plot.columns();
        double columnWidth = (width - 2 * PADDING - (columns - 1) * GUTTER) / columns;
        double margin = 0;
        for (Painter painter : painters) margin = Math.max(margin, painter.margin(columnWidth));
        Box key = legend.paint(at(svg, PADDING, PADDING), width < WIDE ? 0 : margin, width - 2 * PADDING);
        double top = PADDING + key.height();
        double bottom = top;
        double right = key.right() + 2 * PADDING;
        for (int i = 0; i < painters.size(); i++) {
            if (i > 0 && i % columns == 0) top = bottom + (plot.columns() > 1 ? GUTTER : GUTTER / 2);
            double left = PADDING + i % columns * (columnWidth + GUTTER);
            Element group = at(svg, left, top);
            Painter.Painted painted =
                    painters.get(i).paint(group, new Painter.Slot(id + "-" + i, columnWidth, margin, legend));
            if (framed) group.rectangle(painted.frame()).set("class", "frame").set("fill", "none");
            bottom = Math.max(bottom, top + painted.height());
            right = Math.max(right, left + painted.frame().right() + Diverging.WIDTH + PADDING);
        }
        // A square panel leaves the rest of a wide line empty.
        int used = (int) Math.ceil(Math.min(width, right));
        int height = (int) Math.ceil(bottom + PADDING);
        svg.set("width", used)
                .set("height", height)
                .set("viewBox", "0 0 " + used + " " + height)
                .set("font-family", Lettering.FONT)
                .set("font-size", Lettering.SIZE)
                .set("fill", Pen.INK);
    }

    private static Element at(Element svg, double x, double y) {
        return svg.add("g").set("transform", "translate(" + Outline.pixels(x) + " " + Outline.pixels(y) + ")");
    }
}
