package org.mixrate.lang;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.lang.ir.Hinges.Hinge;
import org.mixrate.math.DoubleList;

/** A log density plus many hinges. Their sum is read from a table by bisection, so it hardly matters how many they are. */
final class KinkedTarget implements Target {
    private final Target rest;
    private final double[] knots;
    /** The sum at each knot. */
    private final double[] values;
    /** Its slope below each knot, and then above the last. */
    private final double[] slopes;

    /** The table is summed exactly, so that a flat stretch is flat, and a far knot costs the near ones no digits. */
    KinkedTarget(Target rest, List<Hinge> hinges) {
        this.rest = rest;
        List<Hinge> sorted =
                hinges.stream().sorted(Comparator.comparingDouble(Hinge::knot)).toList();
        knots = sorted.stream().mapToDouble(Hinge::knot).toArray();
        values = new double[knots.length];
        slopes = new double[knots.length + 1];
        BigDecimal slope = BigDecimal.ZERO;
        BigDecimal intercept = BigDecimal.ZERO;
        for (Hinge hinge : sorted) {
            BigDecimal left = new BigDecimal(hinge.left());
            slope = slope.add(left);
            intercept = intercept.subtract(left.multiply(new BigDecimal(hinge.knot())));
        }
        slopes[0] = slope.doubleValue();
        for (int k = 0; k < knots.length; k++) {
            BigDecimal knot = new BigDecimal(knots[k]);
            BigDecimal turn = new BigDecimal(sorted.get(k).right())
                    .subtract(new BigDecimal(sorted.get(k).left()));
            values[k] = slope.multiply(knot).add(intercept).doubleValue();
            slope = slope.add(turn);
            intercept = intercept.subtract(turn.multiply(knot));
            slopes[k + 1] = slope.doubleValue();
        }
    }

    @Override
    public Support support() {
        return rest.support();
    }

    @Override
    public Optional<Landmarks> landmarks() {
        return Optional.empty();
    }

    @Override
    public Evaluator evaluator() {
        Evaluator others = rest.evaluator();
        return (lanes, x, logDensity, gradient, hessian) -> {
            others.evaluate(lanes, x, logDensity, gradient, hessian);
            int piece = 0;
            for (int i = 0; i < lanes; i++) {
                // Neighbouring lanes mostly lie between the same knots.
                if (piece == 0 || piece == knots.length || !(x[i] >= knots[piece - 1] && x[i] < knots[piece]))
                    piece = DoubleList.rank(knots, x[i]);
                if (logDensity != null) logDensity[i] += sum(piece, x[i]);
                if (gradient != null) gradient[i] += slopes[piece];
            }
        };
    }

    /** From the nearer knot, where less cancels. */
    private double sum(int piece, double x) {
        boolean lower = piece == knots.length || (piece > 0 && x - knots[piece - 1] < knots[piece] - x);
        int near = lower ? piece - 1 : piece;
        return values[near] + slopes[piece] * (x - knots[near]);
    }
}
