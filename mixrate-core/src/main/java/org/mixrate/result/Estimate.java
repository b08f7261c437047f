package org.mixrate.result;

/** A computed value and an estimate of its absolute error. */
public record Estimate(double value, double error) {
    /** 1 less the value, which turns a contraction factor into a curvature and back. */
    public Estimate complement() {
        return new Estimate(1 - value, error);
    }
}
