package org.mixrate.coupling.pairs;

/** The mean distance of coupled pairs at the points of the {@link StepGrid}. */
public interface MeanDistances {
    double mean(int index);

    double standardError(int index);
}
