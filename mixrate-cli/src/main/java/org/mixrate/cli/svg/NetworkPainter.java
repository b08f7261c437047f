package org.mixrate.cli.svg;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.mixrate.cli.plot.Network;

/** Draws a {@link Network}. Negative edges are also dashed, because grey print loses the sign of a colour. */
final class NetworkPainter implements Painter {
    private static final double TALLEST = 480;
    private static final double ROOM_FOR_BAR_BESIDE = 480;
    private static final int MOST_NAMES = 60;
    private static final double LONGEST_NAME = 80;
    private static final double INSET = 0.05;
    private static final double RADIUS = 3.5;
    private static final String DASHES = "6 3";
    private static final String CASING = "#b5b5b5";

    private final Network network;
    private final DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    private final Diverging colours;

    NetworkPainter(Network network) {
        this.network = network;
        for (Network.Edge edge : network.edges()) values.accept(edge.value().value());
        colours = new Diverging(network.label(), values);
    }

    @Override
    public void enter(Legend legend) {
        if (values.getMin() < 0) {
            legend.add("negative", (group, box) -> paintEdge(group, Legend.across(box, false, 0.5), values.getMin()));
        }
        colours.enter(legend);
    }

    @Override
    public double margin(double width) {
        return Axes.OVERHANG;
    }

    @Override
    public Painted paint(Element group, Slot slot) {
        boolean beside = slot.width() >= ROOM_FOR_BAR_BESIDE;
        double width = slot.width() - slot.margin() - (beside ? Diverging.WIDTH : Axes.OVERHANG);
        Box frame = new Box(slot.margin(), 8, width, Math.min(TALLEST, width));
        Element lines = group.add("g").set("class", "data");
        for (Network.Edge edge : fromBottomToTop()) {
            Network.Node from = network.nodes().get(edge.from());
            Network.Node to = network.nodes().get(edge.to());
            Outline line = new Outline()
                    .move(frame.x(inset(from.x())), frame.y(inset(from.y())))
                    .line(frame.x(inset(to.x())), frame.y(inset(to.y())));
            paintEdge(lines, line, edge.value().value());
        }
        Outline dots = new Outline();
        for (Network.Node node : network.nodes())
            Pen.number(0).dot(dots, frame.x(inset(node.x())), frame.y(inset(node.y())), RADIUS);
        group.fill(dots, Pen.INK);
        if (network.nodes().size() <= MOST_NAMES) paintNames(group, frame);
        return new Painted(frame, colours.paint(group, frame, frame.bottom() + Lettering.DROP, beside));
    }

    /** The lowest values come last, and so lie on top. */
    private List<Network.Edge> fromBottomToTop() {
        List<Network.Edge> edges = new ArrayList<>(network.edges());
        edges.sort(Comparator.comparingDouble(edge -> -edge.value().value()));
        return edges;
    }

    /** The casing shows an edge whose colour is nearly white. */
    private void paintEdge(Element group, Outline line, double value) {
        String dashes = value < 0 ? DASHES : "none";
        group.stroke(line, CASING, 3.2).set("stroke-dasharray", dashes);
        group.stroke(line, colours.colour(value), 2.2).set("stroke-dasharray", dashes);
    }

    /** Each name takes the first free corner beside its node. One that finds none is left to the pointer. */
    private void paintNames(Element group, Box frame) {
        List<Box> taken = new ArrayList<>();
        for (Network.Node node : network.nodes()) {
            for (String name : Lettering.wrap(node.name(), LONGEST_NAME, 1)) {
                double width = Lettering.width(name);
                for (int corner = 0; corner < 4; corner++) {
                    double left = frame.x(inset(node.x())) + (corner % 2 == 0 ? RADIUS : -RADIUS - width);
                    double top = frame.y(inset(node.y())) - (corner < 2 ? Lettering.LINE : 0);
                    Box box = new Box(left, top, width, Lettering.LINE);
                    if (left < frame.left()
                            || box.right() > frame.right()
                            || taken.stream().anyMatch(box::overlaps)
                            || coversAnother(box, node, frame)) continue;
                    taken.add(box);
                    group.add("text")
                            .set("x", left)
                            .set("y", top + Lettering.SIZE)
                            .text(name);
                    break;
                }
            }
        }
    }

    private boolean coversAnother(Box name, Network.Node own, Box frame) {
        return network.nodes().stream()
                .filter(node -> !node.equals(own))
                .anyMatch(node ->
                        name.overlaps(new Box(frame.x(inset(node.x())) - 1, frame.y(inset(node.y())) - 1, 2, 2)));
    }

    private static double inset(double share) {
        return INSET + (1 - 2 * INSET) * share;
    }

    @Override
    public List<HoverValues> traces() {
        List<HoverValues.Spot> spots = new ArrayList<>();
        for (Network.Edge edge : fromBottomToTop()) {
            Network.Node from = network.nodes().get(edge.from());
            Network.Node to = network.nodes().get(edge.to());
            spots.add(new HoverValues.Spot(
                    inset(from.x()),
                    inset(from.y()),
                    inset(to.x()),
                    inset(to.y()),
                    from.name() + " – " + to.name(),
                    edge.value().text()));
        }
        Collections.reverse(spots);
        return List.of(new HoverValues(network.label(), Pen.INK, HoverValues.Pick.NEAREST, spots));
    }
}
