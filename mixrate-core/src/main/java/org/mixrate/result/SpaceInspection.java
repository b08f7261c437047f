package org.mixrate.result;

import java.util.List;

/** How a model was read: its log density and gradient at some points, on the scale that a sampler moves. */
public record SpaceInspection(List<Point> points, List<String> notes) implements Result {
    public SpaceInspection {
        points = List.copyOf(points);
        notes = List.copyOf(notes);
    }

    /**
     * The figures at x. Where the density is zero or undefined they are not finite, and a note says why.
     *
     * @param logDensity with the Jacobian of any transform, up to a constant
     * @param outputs the parameters and transformed parameters at x
     */
    public record Point(List<Double> x, double logDensity, List<Double> gradient, List<Double> outputs) {
        public Point {
            x = List.copyOf(x);
            gradient = List.copyOf(gradient);
            outputs = List.copyOf(outputs);
        }
    }

    @Override
    public Evidence evidence() {
        return Evidence.EXACT;
    }
}
