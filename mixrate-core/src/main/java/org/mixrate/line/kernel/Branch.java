package org.mixrate.line.kernel;

import static org.mixrate.math.Panel.LAST;

import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.Panel;

/**
 * A family of moves whose landing point rises smoothly with a coordinate u in [−1, 1]. Each array is a {@link Panel}
 * over u, and each density is per unit of u.
 *
 * <p>The branch adds ∫ flow f′(z) + source (f(z) − f(x)) du to the derivative (Pf)′(x).
 */
public final class Branch {
    /** z − x. Its ends are exact. */
    public final double[] shift;
    /** dz/du, not negative. */
    public final double[] stretch;
    /** The probability of the move. */
    public final double[] mass;
    /** mass · ∂z/∂x: probability carried along as x moves. */
    public final double[] flow;
    /** ∂mass/∂x: probability gained as x moves. */
    public final double[] source;

    public Branch(double[] shift, double[] stretch, double[] mass, double[] flow, double[] source) {
        this.shift = shift;
        this.stretch = stretch;
        this.mass = mass;
        this.flow = flow;
        this.source = source;
    }

    public double from() {
        return shift[0];
    }

    public double to() {
        return shift[LAST];
    }

    /** The part between two values of u; descending values turn a falling family into a rising one. */
    Branch between(double fromU, double toU) {
        double half = (toU - fromU) / 2;
        return new Branch(
                ChebyshevSeries.of(shift).on(fromU, toU, 1),
                ChebyshevSeries.of(stretch).on(fromU, toU, half),
                ChebyshevSeries.of(mass).on(fromU, toU, Math.abs(half)),
                ChebyshevSeries.of(flow).on(fromU, toU, Math.abs(half)),
                ChebyshevSeries.of(source).on(fromU, toU, Math.abs(half)));
    }

    /** For a branch that lands on one point. */
    Atom asAtom() {
        return new Atom(shift[1], Panel.integral(mass, 0), Panel.integral(flow, 0), Panel.integral(source, 0));
    }

    /** The same moves with u reversed. */
    Branch mirrored() {
        return new Branch(mirror(shift, 1), mirror(stretch, -1), mirror(mass, 1), mirror(flow, 1), mirror(source, 1));
    }

    private static double[] mirror(double[] values, int sign) {
        double[] mirrored = new double[Panel.WIDTH];
        for (int j = 0; j <= LAST; j++) mirrored[j] = sign * values[LAST - j];
        return mirrored;
    }

    /** A branch whose source is {@code factor} times this one's mass, seen from an origin {@code offset} lower. */
    Branch massAsSource(double offset, double factor) {
        double[] moved = new double[Panel.WIDTH];
        double[] gained = new double[Panel.WIDTH];
        for (int j = 0; j <= LAST; j++) {
            moved[j] = shift[j] + offset;
            gained[j] = factor * mass[j];
        }
        double[] none = new double[Panel.WIDTH];
        return new Branch(moved, stretch, none, none, gained);
    }
}
