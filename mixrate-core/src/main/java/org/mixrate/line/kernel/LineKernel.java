package org.mixrate.line.kernel;

/** One step of a chain on the line: all that an analysis sees of it. Safe to call from several threads. */
public interface LineKernel {
    /** The law of one step from each point. No law depends on the other points of its batch. */
    OneStepLaw[] at(double[] x, Accuracy accuracy);
}
