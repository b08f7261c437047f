package org.mixrate.result;

/** A result in R^d, which comes from simulation. */
public interface Simulated extends Result {
    @Override
    default Evidence evidence() {
        return Evidence.ESTIMATED;
    }
}
