package org.mixrate.line.kernel;

import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.Panel;
import org.mixrate.math.Rounding;

/** A smooth part of a positive measure: a rising {@link Panel} of shifts from x, and the mass per unit of u. */
public final class MeasurePiece {
    public final double[] shift;
    public final double[] mass;

    /** Whether the measure is its quadrature rule, with nothing between the nodes, so that it is never cut. */
    public final boolean discrete;

    public MeasurePiece(double[] shift, double[] mass) {
        this(shift, mass, false);
    }

    public MeasurePiece(double[] shift, double[] mass, boolean discrete) {
        this.discrete = discrete;
        this.shift = shift;
        this.mass = mass;
    }

    /** The given mass, spread evenly. */
    public static MeasurePiece flat(double from, double to, double total) {
        return new MeasurePiece(Panel.positions(from, to), Panel.constant(total / 2));
    }

    public static MeasurePiece point(double shift, double total) {
        return flat(shift, shift, total);
    }

    public double from() {
        return shift[0];
    }

    public double to() {
        return shift[Panel.LAST];
    }

    public double total() {
        return Panel.integral(mass, 0);
    }

    /** The parts below and above a shift that lies inside the piece. */
    public MeasurePiece[] cutAt(double cut) {
        if (isEven())
            return cut(
                    2 * (cut - from()) / (to() - from()) - 1, Panel.positions(from(), cut), Panel.positions(cut, to()));
        ChebyshevSeries shifts = ChebyshevSeries.of(shift);
        double u = shifts.solve(cut, -1, 1);
        double[] below = shifts.on(-1, u, 1);
        below[Panel.LAST] = cut;
        return cut(u, below, shifts.on(u, 1, 1));
    }

    /** The two halves in u. */
    public MeasurePiece[] halves() {
        double middle = from() / 2 + to() / 2;
        if (isEven()) return cut(0, Panel.positions(from(), middle), Panel.positions(middle, to()));
        ChebyshevSeries shifts = ChebyshevSeries.of(shift);
        return cut(0, shifts.on(-1, 0, 1), shifts.on(0, 1, 1));
    }

    /** Whether the shift is linear in u, as it is for most proposals. */
    private boolean isEven() {
        double half = (to() - from()) / 2;
        for (int j = 2; j < Panel.LAST; j += 3) {
            if (!(Math.abs(shift[j] - from() - half * (1 + Panel.position(j))) <= Rounding.RELATIVE * half))
                return false;
        }
        return half > 0;
    }

    private MeasurePiece[] cut(double u, double[] shiftBelow, double[] shiftAbove) {
        ChebyshevSeries masses = ChebyshevSeries.of(mass);
        MeasurePiece below = new MeasurePiece(shiftBelow, masses.on(-1, u, (u + 1) / 2));
        MeasurePiece above = new MeasurePiece(shiftAbove, masses.on(u, 1, (1 - u) / 2));
        below.shift[0] = from();
        above.shift[0] = below.to();
        above.shift[Panel.LAST] = to();
        return new MeasurePiece[] {below, above};
    }
}
