package org.mixrate.line.kernel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.chain.Support;
import org.mixrate.math.DoubleList;

/**
 * A kernel made absolutely continuous in x. A bridge is an interval of states: a gap in the support, or a tiny interval
 * around a point where the kernel jumps. On a bridge the kernel is the linear interpolation of the laws at its two
 * ends. A weight that contracts this kernel contracts the chain, because the two agree everywhere else.
 */
public record BridgedKernel(LineKernel kernel, List<Support> bridges) implements LineKernel {

    /** Rounding allows little more. */
    private static final double FINEST = 1e-13;

    @Override
    public OneStepLaw[] at(double[] x, Accuracy accuracy) {
        OneStepLaw[] stepLaws = new OneStepLaw[x.length];
        DoubleList offBridges = new DoubleList();
        Map<Support, OneStepLaw[]> ends = new HashMap<>();
        for (int i = 0; i < x.length; i++) {
            for (Support bridge : bridges) {
                if (!bridge.contains(x[i])) continue;
                OneStepLaw[] steps = ends.computeIfAbsent(bridge, same -> atEnds(same, accuracy));
                stepLaws[i] = OneStepLaw.secant(steps[0], steps[1], x[i], accuracy.weighting());
            }
            if (stepLaws[i] == null) offBridges.add(x[i]);
        }
        OneStepLaw[] computed = kernel.at(offBridges.toArray(), accuracy);
        for (int i = 0, next = 0; i < x.length; i++) {
            if (stepLaws[i] == null) stepLaws[i] = computed[next++];
        }
        return stepLaws;
    }

    private OneStepLaw[] atEnds(Support bridge, Accuracy accuracy) {
        // The laws are taken just outside the bridge, so a weight that jumps at an end has its outer value.
        double[] ends = {Math.nextDown(bridge.lower()), Math.nextUp(bridge.upper())};
        // With more bridges a step has more panels, and each jump tends to be smaller.
        double tolerance = accuracy.tolerance() / 100;
        tolerance = Math.max(tolerance / Math.pow(bridges.size(), 3), Math.min(tolerance, FINEST));
        return kernel.at(ends, new Accuracy(tolerance, accuracy.weighting()));
    }
}
