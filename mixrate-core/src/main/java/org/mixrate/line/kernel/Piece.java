package org.mixrate.line.kernel;

import java.util.Arrays;
import org.mixrate.numerics.Panel;
import org.mixrate.numerics.Series;

/** A smooth part of a positive measure: a rising {@link Panel} of shifts from x, and the mass per unit of u. */
public final class Piece {
    public final double[] shift;
    public final double[] mass;

    public Piece(double[] shift, double[] mass) {
        this.shift = shift;
        this.mass = mass;
    }

    /** The given mass, spread evenly. */
    public static Piece flat(double from, double to, double total) {
        double[] mass = new double[Panel.WIDTH];
        Arrays.fill(mass, total / 2);
        return new Piece(Panel.positions(from, to), mass);
    }

    static Piece point(double shift, double total) {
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
    public Piece[] cutAt(double cut) {
        Series shifts = Series.of(shift);
        return cut(shifts, shifts.solve(cut, -1, 1), cut);
    }

    /** The two halves in u. */
    public Piece[] halves() {
        Series shifts = Series.of(shift);
        return cut(shifts, 0, shifts.at(0));
    }

    private Piece[] cut(Series shifts, double u, double cut) {
        Series masses = Series.of(mass);
        Piece below = new Piece(shifts.on(-1, u, 1), masses.on(-1, u, (u + 1) / 2));
        Piece above = new Piece(shifts.on(u, 1, 1), masses.on(u, 1, (1 - u) / 2));
        below.shift[0] = from();
        below.shift[Panel.LAST] = above.shift[0] = cut;
        above.shift[Panel.LAST] = to();
        return new Piece[] {below, above};
    }
}
