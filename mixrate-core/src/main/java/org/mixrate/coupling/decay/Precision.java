package org.mixrate.coupling.decay;

/** How closely a figure is measured. */
public enum Precision {
    /** For an answer. */
    FULL(0.01, 300_000),
    /** For the leaders of a search. */
    CLOSE(0.025, 60_000),
    /** For one of many settings in a search. */
    ROUGH(0.1, 10_000);

    private final double relativeError;
    private final double relaxations;

    Precision(double relativeError, double relaxations) {
        this.relativeError = relativeError;
        this.relaxations = relaxations;
    }

    /**
     * Whether a figure with this relative error may stand, after runs of so many relaxation times in all and so much of
     * the budget. The less exact it is, the more it may take.
     */
    boolean isEnough(double error, double relaxed, long spent, long budget) {
        if (error < relativeError || relaxed > relaxations * (error < 0.5 ? 1 : 4)) return true;
        return spent > budget / (error < 0.03 ? 100 : error < 0.1 ? 8 : 3);
    }
}
