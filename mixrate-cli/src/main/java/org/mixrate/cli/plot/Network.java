package org.mixrate.cli.plot;

import java.util.List;

/**
 * A graph whose edges are coloured by a signed quantity.
 *
 * @param label of the quantity
 */
public record Network(String label, List<Node> nodes, List<Edge> edges) implements Subplot {
    /** Its place is a share of the frame, from the bottom left. */
    public record Node(String name, double x, double y) {}

    /** Between two nodes, by their places in the list. */
    public record Edge(int from, int to, PlotValue value) {}
}
