package org.mixrate.line.kernel;

import java.util.concurrent.atomic.LongAdder;

/** Counts the work of another kernel, from the size of its slices. The count depends on neither the clock nor the threads. */
public final class MeteredKernel implements LineKernel {
    private final LineKernel kernel;
    private final LongAdder panels = new LongAdder();

    public MeteredKernel(LineKernel kernel) {
        this.kernel = kernel;
    }

    @Override
    public Slice[] at(double[] x, Accuracy accuracy) {
        Slice[] slices = kernel.at(x, accuracy);
        for (Slice slice : slices)
            panels.add(1L + slice.branches().size() + slice.atoms().size());
        return slices;
    }

    /** The panels of quadrature so far. A slice and an atom each count as one more. */
    public long panels() {
        return panels.sum();
    }
}
