package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * Describes a point by the one or two coordinates in which it is farthest from the mean, in the parameters' own units.
 */
@SuppressWarnings("ArrayRecordComponent")
record Location(SpaceKernel kernel, TraceMoments moments, double[] x) {
    private static final int DIGITS = 3;

    String words() {
        double[] nearness = Vectors.of(x.length, k -> -Math.abs(x[k] - moments.mean[k]) / moments.sd[k]);
        int[] order = Statistics.order(nearness);
        int shown = x.length > 1 && nearness[order[1]] < nearness[order[0]] / 4 ? 2 : 1;
        return Arrays.stream(order, 0, shown)
                .sorted()
                .mapToObj(this::along)
                .distinct()
                .collect(Collectors.joining(" and "));
    }

    String along(int k) {
        String label = kernel.labels().get(k);
        String coordinate = label + " = " + Numbers.text(Math.abs(x[k]) < 1e-4 * moments.sd[k] ? 0 : x[k], DIGITS);
        if (label.equals(kernel.coordinates().get(k))) return coordinate;
        double[] halfway = x.clone();
        halfway[k] = (x[k] + moments.mean[k]) / 2;
        double[] here = kernel.outputsAt(x);
        double[] nearer = kernel.outputsAt(halfway);
        int output = output(kernel.coordinates().get(k), here, nearer);
        if (output < 0 || !Double.isFinite(here[output])) return coordinate;
        String value = Numbers.text(here[output], DIGITS);
        // Close to a bound the parameter's digits no longer tell the place, and the coordinate's do.
        double[] farther = x.clone();
        farther[k] += Math.signum(x[k] - moments.mean[k]);
        boolean blurred = value.equals(Numbers.text(kernel.outputsAt(farther)[output], DIGITS));
        return kernel.outputs().get(output) + " = " + value + (blurred ? " (" + coordinate + ")" : "");
    }

    /** The output of the coordinate's name; for a matrix, the entry that the coordinate moves most; or else −1. */
    private int output(String name, double[] here, double[] nearer) {
        List<String> outputs = kernel.outputs();
        int best = outputs.indexOf(name);
        if (best >= 0) return best;
        String array = name.replaceFirst("\\[.*", "") + "[";
        double most = 0;
        for (int j = 0; j < here.length; j++) {
            double moved = Math.abs(here[j] - nearer[j]);
            if (outputs.get(j).startsWith(array) && moved > most) {
                best = j;
                most = moved;
            }
        }
        return best;
    }
}
