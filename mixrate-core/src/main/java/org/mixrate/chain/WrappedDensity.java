package org.mixrate.chain;

import java.util.Arrays;
import java.util.Optional;

/** The density of a draw taken as an angle: Σ q(x + 2πk), over the turns k from {@code first} to {@code last}. */
public record WrappedDensity(Target line, int first, int last) implements Target {
    private static final double TURN = 2 * Math.PI;

    /** Beyond this score lies less mass than rounding can show. */
    private static final double FARTHEST_SCORE = 8.5;

    private static final int MOST_TURNS = 100;

    /** Ends this near to −π and π differ from them only by rounding. */
    private static final double ROUNDING = 1e-14;

    /** Refuses a law whose wrapped density would have a jump inside the circle, or whose sum would not end. */
    public static WrappedDensity of(Distribution law) {
        Support support = law.density().support();
        boolean oneTurn = Math.abs(support.lower() + Math.PI) + Math.abs(support.upper() - Math.PI) < ROUNDING;
        if (oneTurn) return new WrappedDensity(law.density(), 0, 0);
        if (!support.equals(Support.LINE)) {
            throw new InputException("on the circle a proposal must reach every angle without an edge, and " + law
                    + " has one; choose uniform(-pi(), pi()), or one on the whole line such as normal(0, 1)");
        }
        double first = Math.rint(law.atScore(-FARTHEST_SCORE) / TURN) - 1;
        double last = Math.rint(law.atScore(FARTHEST_SCORE) / TURN) + 1;
        if (!(Math.max(-first, last) <= MOST_TURNS)) {
            throw new InputException("on the circle a proposal must stay within " + MOST_TURNS + " turns, and " + law
                    + " goes beyond; choose lighter tails, or uniform(-pi(), pi())");
        }
        return new WrappedDensity(law.density(), (int) first, (int) last);
    }

    @Override
    public Support support() {
        return Support.CIRCLE;
    }

    @Override
    public Evaluator evaluator() {
        Evaluator density = line.evaluator();
        return (lanes, x, logDensity, gradient, hessian) -> {
            boolean slopes = gradient != null || hessian != null;
            double[][] terms = new double[4][lanes];
            double[][] sums = new double[3][lanes];
            Arrays.fill(sums[0], Double.NEGATIVE_INFINITY);
            for (int turn = first; turn <= last; turn++) {
                // A law of one turn is open at its ends, which on the circle are a point like any other.
                for (int i = 0; i < lanes; i++) terms[3][i] = TURN * turn + x[i] * (1 - Math.ulp(1.0));
                density.evaluate(
                        lanes, terms[3], terms[0], slopes ? terms[1] : null, hessian == null ? null : terms[2]);
                for (int i = 0; i < lanes; i++) add(sums, terms, i);
            }
            for (int i = 0; i < lanes; i++) {
                if (logDensity != null) logDensity[i] = sums[0][i];
                if (gradient != null) gradient[i] = sums[1][i];
                if (hessian != null) hessian[i] = sums[2][i] - sums[1][i] * sums[1][i];
            }
        };
    }

    /** The sums are log q, q′ / q and q″ / q; the terms are a log density and its two derivatives. */
    private static void add(double[][] sums, double[][] terms, int lane) {
        double rise = terms[0][lane] - sums[0][lane];
        if (!(rise > -40)) return;
        double lesser = Math.exp(-Math.abs(rise));
        double share = (rise > 0 ? 1 : lesser) / (1 + lesser);
        double slope = terms[1][lane];
        sums[0][lane] = Math.max(terms[0][lane], sums[0][lane]) + Math.log1p(lesser);
        sums[1][lane] += share * (slope - sums[1][lane]);
        sums[2][lane] += share * (terms[2][lane] + slope * slope - sums[2][lane]);
    }

    @Override
    public Optional<Landmarks> landmarks() {
        return Optional.empty();
    }

    @Override
    public String toString() {
        return line + " on " + support();
    }
}
