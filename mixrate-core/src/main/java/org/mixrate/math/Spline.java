package org.mixrate.math;

import static org.mixrate.math.SplineSpace.ORDER;

/** One function of a {@link SplineSpace}. Immutable. */
public final class Spline {
    private final SplineSpace space;
    private final double[] coefficients;
    private final double[] polynomials;

    public Spline(SplineSpace space, double[] coefficients) {
        this.space = space;
        this.coefficients = coefficients.clone();
        polynomials = new double[space.cells() * ORDER];
        space.polynomials(coefficients, polynomials);
    }

    public SplineSpace space() {
        return space;
    }

    public double[] coefficients() {
        return coefficients.clone();
    }

    public double at(double x) {
        return at(space.cellOf(x), x, 0);
    }

    /** The value at origin + shift, which lies in the given cell. */
    public double at(int cell, double origin, double shift) {
        return atCoordinate(cell, space.coordinate(cell, origin, shift));
    }

    public double atCoordinate(int cell, double t) {
        int first = cell * ORDER;
        double sum = polynomials[first + ORDER - 1];
        for (int power = ORDER - 2; power >= 0; power--) sum = Math.fma(sum, t, polynomials[first + power]);
        return sum;
    }

    /** The values at origin + each node of a panel of shifts. */
    public void atNodes(double origin, double[] shift, double[] out) {
        int cell = space.cellOf(origin + shift[1]);
        for (int j = 1; j <= Panel.NODES; j++) {
            cell = space.cellOf(origin + shift[j], cell);
            out[j] = at(cell, origin, shift[j]);
        }
    }

    /** The same function on a mesh with more edges. */
    public Spline refined(double[] moreEdges) {
        SplineSpace finer = space.refined(moreEdges);
        return new Spline(finer, space.transfer(coefficients, finer));
    }
}
