package org.mixrate.cli.svg;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.cli.plot.HeatMap;
import org.mixrate.cli.plot.PlotValue;
import org.mixrate.cli.plot.Series;

/** Draws a {@link HeatMap}. Negative cells are also hatched, because grey print loses the sign of a colour. */
final class HeatMapPainter implements Painter {
    private static final String MISSING = "#b5b5b5";
    private static final double LARGEST_SIDE = 420;
    private static final double ROOM_FOR_BAR_BESIDE = 480;

    private final HeatMap map;
    private final Scale x;
    private final Scale y;
    private final DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    private final Diverging colours;

    HeatMapPainter(HeatMap map) {
        this.map = map;
        DoubleSummaryStatistics grid = new DoubleSummaryStatistics();
        for (PlotValue centre : map.grid()) grid.accept(centre.value());
        for (PlotValue cell : map.cells()) {
            if (Double.isFinite(cell.value())) values.accept(cell.value());
        }
        this.x = new Scale(map.x(), grid);
        this.y = new Scale(map.y(), grid);
        this.colours = new Diverging(map.label(), values);
    }

    @Override
    public void enter(Legend legend) {
        for (Series marks : map.marks()) new SeriesPainter(marks, x, y).enter(legend);
        if (values.getMin() < 0) {
            legend.add("negative", (group, box) -> {
                group.rectangle(box).set("fill", "#fddbc7");
                Outline hatching = new Outline();
                double side = box.width() / 3;
                for (int i = 0; i < 3; i++) hatch(hatching, new Box(box.x(i / 3.0), box.top(), side, box.height()));
                paintHatching(group, hatching);
            });
        }
        colours.enter(legend);
        if (values.getCount() < map.cells().size()) {
            legend.add("no value", (group, box) -> group.rectangle(box).set("fill", MISSING));
        }
    }

    @Override
    public double margin(double width) {
        return Math.max(Axes.margin(y, LARGEST_SIDE), Axes.margin(y, Math.min(LARGEST_SIDE, 0.7 * width)));
    }

    @Override
    public Painted paint(Element group, Slot slot) {
        boolean beside = slot.width() >= ROOM_FOR_BAR_BESIDE;
        double side = Math.min(LARGEST_SIDE, slot.width() - slot.margin() - (beside ? Diverging.WIDTH : Axes.OVERHANG));
        Box frame = new Box(slot.margin(), 8, side, side);
        Map<String, Outline> byColour = new LinkedHashMap<>();
        Outline hatching = new Outline();
        for (int row = 0; row < map.grid().size(); row++) {
            for (int column = 0; column < map.grid().size(); column++) {
                double value = map.cell(column, row).value();
                double left = frame.x(edge(x, column));
                double top = frame.y(edge(y, row + 1));
                Box cell = new Box(left, top, frame.x(edge(x, column + 1)) - left, frame.y(edge(y, row)) - top);
                byColour.computeIfAbsent(Double.isFinite(value) ? colours.colour(value) : MISSING, key -> new Outline())
                        .box(cell);
                if (value < 0) hatch(hatching, cell);
            }
        }
        Element cells = group.add("g").set("class", "data").set("shape-rendering", "crispEdges");
        // The stroke closes the hairline seams that PDF viewers leave between cells.
        for (Map.Entry<String, Outline> shade : byColour.entrySet()) {
            cells.fill(shade.getValue(), shade.getKey())
                    .set("stroke", shade.getKey())
                    .set("stroke-width", 0.3);
        }
        if (!hatching.isEmpty()) paintHatching(group, hatching);
        for (Series marks : map.marks()) new SeriesPainter(marks, x, y).paint(group, group, frame);
        Axes.left(group, y, frame, false);
        return new Painted(frame, colours.paint(group, frame, Axes.bottom(group, x, frame, true), beside));
    }

    private static void hatch(Outline hatching, Box cell) {
        hatching.move(cell.left(), cell.bottom()).line(cell.right(), cell.top());
    }

    private static void paintHatching(Element group, Outline hatching) {
        group.stroke(hatching, Pen.INK, 0.6).set("stroke-opacity", 0.6);
    }

    /** The share at which a cell starts: halfway from the centre before, or the end of the axis. */
    private double edge(Scale scale, int cell) {
        if (cell == 0 || cell == map.grid().size()) return cell == 0 ? 0 : 1;
        return (scale.share(map.grid().get(cell - 1).value())
                        + scale.share(map.grid().get(cell).value()))
                / 2;
    }

    @Override
    public List<HoverValues> traces() {
        List<String> texts = new ArrayList<>();
        for (PlotValue centre : map.grid()) texts.add(centre.text());
        List<HoverValues.Spot> spots = new ArrayList<>();
        for (int row = 0; row < texts.size(); row++) {
            for (int column = 0; column < texts.size(); column++) {
                spots.add(new HoverValues.Spot(
                        x.share(map.grid().get(column).value()),
                        y.share(map.grid().get(row).value()),
                        map.x().label() + " = " + texts.get(column) + ", "
                                + map.y().label() + " = " + texts.get(row),
                        map.cell(column, row).text()));
            }
        }
        return List.of(new HoverValues(map.label(), Pen.INK, HoverValues.Pick.NEAREST, spots));
    }
}
