package org.mixrate.coupling.decay;

/** How closely a figure is measured. */
public enum Precision {
    /** For an answer. */
    FULL(0.01, 300_000),
    /** For the leaders of a search. */
    CLOSE(0.025, 60_000),
    /** For one of many settings in a search. */
    ROUGH(0.1, 10_000);

    /** A relative error below this may take a hundredth of the budget. These shares are chosen by judgement. */
    private static final double NEARLY_EXACT = 0.03;

    /** A relative error below this may take an eighth of the budget, and a larger one a third. */
    private static final double FAIR = 0.1;

    /** With this relative error a variance rests on about 25 events or fewer. */
    static final double UNSETTLED = 0.5;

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
        if (error < relativeError || relaxed > relaxations * (error < UNSETTLED ? 1 : 4)) return true;
        return spent > budget / (error < NEARLY_EXACT ? 100 : error < FAIR ? 8 : 3);
    }
}
