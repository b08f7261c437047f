package org.mixrate.line.update;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.LineKernel;
import org.mixrate.line.kernel.OneStepLaw;

/** A kernel that is built on first use, since a random rule is costly and many questions need one or none. */
final class DeferredKernel implements LineKernel {
    private final Supplier<LineKernel> builder;
    private @Nullable LineKernel built;

    DeferredKernel(Supplier<LineKernel> builder) {
        this.builder = builder;
    }

    private synchronized LineKernel kernel() {
        if (built == null) built = builder.get();
        return built;
    }

    @Override
    public OneStepLaw[] at(double[] x, Accuracy accuracy) {
        return kernel().at(x, accuracy);
    }
}
