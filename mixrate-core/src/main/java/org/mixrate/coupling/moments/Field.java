package org.mixrate.coupling.moments;

import java.util.List;
import org.mixrate.numerics.Lanes;

/**
 * The space in which the {@link ConditionalLines} lie, for searches away from them. A function may have light tails on
 * every line through a typical draw, and a heavy one in a branch that is taken only when a second coordinate is far out,
 * as in fmax(a − 2, 0) / b. Safe to share.
 */
interface Field {
    /** The size of each of the {@link ConditionalLines#DRAWS} samples. */
    int SAMPLE = 256;

    /**
     * The part of the space in which a function's rare values are sought.
     *
     * @param origin a typical point, with no offset along the basis
     * @param basis independent directions, each a standard deviation long
     * @param axes the coordinates along which lines are laid
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Frame(int function, double[] origin, double[][] basis, int[] axes) {
        /** The point at this offset along the basis from another. */
        double[] moved(double[] from, double[] offset) {
            double[] x = from.clone();
            for (int a = 0; a < basis.length; a++) {
                if (offset[a] != 0) Lanes.plusScaled(x.length, x, offset[a], basis[a], x);
            }
            return x;
        }
    }

    /** A line along one coordinate. */
    @SuppressWarnings("ArrayRecordComponent")
    record Line(double[] through, int axis) {}

    /** The frames of as many functions as can be afforded. */
    List<Frame> frames();

    /** Whether a function may have a rare branch, and there was no room for its frame. */
    boolean omits(int function);

    /** Lines through points that lie far out in several coordinates, where rare branches are taken. */
    List<Line> lines();

    /** As for {@link ConditionalLines#length}. */
    double length();

    Section section(Line line, double[] distances);

    /** The log density and the functions' sizes at the points {@code [coordinate][point]}, as cheaply as a search needs. */
    StateFunctions.Values valuesAt(double[][] x);

    /** The same in full, at the points of one sample after each is moved by {@code shift}. */
    StateFunctions.Values shifted(int sample, double[] shift, double[] seen);

    /** The log density at the points of that sample. */
    double[] logDensity(int sample);
}
