package org.mixrate.lang.solver;

/** A one-step method with an estimate of its error, on some {@link Trajectories}. */
interface StepMethod {

    /** The power of the step with which the estimate falls. */
    int order();

    /**
     * Tries each lane's step, and fills the rows at its end and their derivatives.
     *
     * @param errors for each group, in its tolerance; NaN where there is no result
     */
    void attempt(double[][] next, double[][] nextSlope, double[] errors);

    /** Whether stability, and not accuracy, limits the step that a group has just tried. */
    default boolean isHeldBack(int group, double[][] next) {
        return false;
    }
}
