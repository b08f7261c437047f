package org.mixrate.coupling.decay;

/** How closely a figure is measured. */
public enum Care {
    /** For an answer. */
    FULL,
    /** For one of many settings in a search, of which the best is measured again. */
    ROUGH;

    /** Whether a figure with this relative error may stand after so much of the budget: the less exact, the more it may take. */
    boolean isEnough(double relativeError, long spent, long budget) {
        if (this == ROUGH) return relativeError < 0.12 || spent > budget / 2;
        return relativeError < 0.01 || spent > budget / (relativeError < 0.03 ? 100 : relativeError < 0.1 ? 6 : 3);
    }
}
