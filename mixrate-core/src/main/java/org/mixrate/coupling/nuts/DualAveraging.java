package org.mixrate.coupling.nuts;

/** Adapts the log of the step until the mean acceptance is δ (Hoffman and Gelman 2014, section 3.2), with Stan's constants. */
final class DualAveraging {

    private static final double GAMMA = 0.05;
    private static final double KAPPA = 0.75;
    private static final double T0 = 10;

    private final double delta;
    private final double mu;
    private int count;
    private double shortfall;
    private double meanLogStep;

    /** The steps are shrunk toward ten times {@code step}. */
    DualAveraging(double delta, double step) {
        this.delta = delta;
        mu = Math.log(10 * step);
    }

    /** The step to take after a transition with this acceptance statistic. */
    double next(double acceptance) {
        count++;
        shortfall += (delta - acceptance - shortfall) / (count + T0);
        double logStep = mu - shortfall * Math.sqrt(count) / GAMMA;
        meanLogStep += (logStep - meanLogStep) * Math.pow(count, -KAPPA);
        return Math.exp(logStep);
    }

    /** The step for the draws, if it has seen any transition, and else the present one. */
    double last(double present) {
        return count > 0 ? Math.exp(meanLogStep) : present;
    }
}
