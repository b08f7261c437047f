package org.mixrate.line.kernel;

import java.util.List;
import org.mixrate.chain.Support;
import org.mixrate.math.DoubleList;

/**
 * A kernel made absolutely continuous in x: across each bridge it is the linear interpolation of the steps from the
 * two ends. A bridge spans a gap in the support, or a hair's breadth around a point where the kernel jumps. A weight
 * that contracts this kernel contracts the chain, because the two agree at every state off the bridges.
 */
public record BridgedKernel(LineKernel kernel, List<Support> bridges) implements LineKernel {
    @Override
    public OneStepLaw[] at(double[] x, Accuracy accuracy) {
        OneStepLaw[] stepLaws = new OneStepLaw[x.length];
        DoubleList offBridges = new DoubleList();
        for (int i = 0; i < x.length; i++) {
            for (Support bridge : bridges) {
                if (bridge.contains(x[i])) stepLaws[i] = across(bridge, x[i], accuracy);
            }
            if (stepLaws[i] == null) offBridges.add(x[i]);
        }
        OneStepLaw[] computed = kernel.at(offBridges.toArray(), accuracy);
        for (int i = 0, next = 0; i < x.length; i++) {
            if (stepLaws[i] == null) stepLaws[i] = computed[next++];
        }
        return stepLaws;
    }

    private OneStepLaw across(Support bridge, double x, Accuracy accuracy) {
        // The ends belong to the shore, and a weight that jumps there is read from the shore's side.
        double[] ends = {Math.nextDown(bridge.lower()), Math.nextUp(bridge.upper())};
        OneStepLaw[] steps = kernel.at(ends, new Accuracy(accuracy.tolerance() / 100, accuracy.weighting()));
        return OneStepLaw.secant(steps[0], steps[1], x, accuracy.weighting());
    }
}
