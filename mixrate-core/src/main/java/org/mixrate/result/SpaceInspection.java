package org.mixrate.result;

import java.util.List;
import org.mixrate.reason.Reason;

/** How a model was read: its log density and gradient at some points, on the scale that a sampler moves. */
public record SpaceInspection(List<Point> points, List<Reason> caveats) implements InspectionResult {

    public SpaceInspection {
        points = List.copyOf(points);
        caveats = List.copyOf(caveats);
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
