package org.mixrate.cli.svg;

import java.util.List;

/** The values of one series that a pointer can pick. */
public record Trace(String label, String colour, List<Spot> spots) {
    /**
     * One value.
     *
     * @param x its share of the frame's width, from the left
     * @param y its share of the frame's height, from the bottom
     * @param place such as "x = 1.5"; spots of one frame with the same place are shown together
     */
    public record Spot(double x, double y, String place, String value) {}
}
