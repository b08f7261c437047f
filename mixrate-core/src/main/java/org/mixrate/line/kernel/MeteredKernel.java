package org.mixrate.line.kernel;

import java.util.concurrent.atomic.LongAdder;

/**
 * Counts the work of another kernel by the size of its laws, so that neither the clock nor the threads affect the
 * count.
 */
public final class MeteredKernel implements LineKernel {
    private final LineKernel kernel;
    private final LongAdder panels = new LongAdder();

    public MeteredKernel(LineKernel kernel) {
        this.kernel = kernel;
    }

    @Override
    public OneStepLaw[] at(double[] x, Accuracy accuracy) {
        OneStepLaw[] stepLaws = kernel.at(x, accuracy);
        for (OneStepLaw stepLaw : stepLaws)
            panels.add(1L + stepLaw.branches().size() + stepLaw.atoms().size());
        return stepLaws;
    }

    /** The panels of quadrature so far. Each law and each atom counts as one more. */
    public long panels() {
        return panels.sum();
    }
}
