package org.mixrate.line.kernel;

import java.util.ArrayList;
import java.util.List;

/** A starting point x, and the sums from which its one-step law is built. */
class StartingPoint {
    /** Past so many cells, what is unresolved goes into the error. */
    private static final int MOST_CELLS = 6000;

    final double x;
    final double logDensity;
    final double gradient;
    final double hessian;
    final double logWeight;

    final List<Branch> branches = new ArrayList<>();
    final List<Atom> atoms = new ArrayList<>();
    double accepted;
    double error;
    double massError;
    int cellsUsed;
    double likeliestLogDensity = Double.NEGATIVE_INFINITY;
    /** Whether any proposal was seen to be refused, so that 1 − accepted is more than quadrature error. */
    boolean rejects;

    /** The rounding error in a shift, beyond what its own size implies. */
    double shiftRounding;

    StartingPoint(double x, double logDensity, double gradient, double hessian, double logWeight) {
        this.x = x;
        this.logDensity = logDensity;
        this.gradient = gradient;
        this.hessian = hessian;
        this.logWeight = logWeight;
    }

    boolean isExhausted() {
        return cellsUsed > MOST_CELLS;
    }

    /** Infinite if cells ran out, since unresolved polynomials can sum to a W so large that its error looks small. */
    double errorInW() {
        return isExhausted() && error > Accuracy.UNRESOLVED ? Double.POSITIVE_INFINITY : error;
    }

    boolean hasFailed() {
        return massError == Double.POSITIVE_INFINITY;
    }

    void fail() {
        error = massError = Double.POSITIVE_INFINITY;
    }

    OneStepLaw stepLaw() {
        if (!(error + massError < Double.POSITIVE_INFINITY)) fail();
        double rejection = rejects ? Math.max(0, 1 - accepted) : 0;
        return new OneStepLaw(
                x,
                rejection,
                Math.min(1, accepted),
                accepted > 0 ? Math.log(accepted) : likeliestLogDensity,
                branches,
                atoms,
                errorInW() + massError,
                massError,
                BranchLayout.PLAIN);
    }
}
