package org.mixrate.proof;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.mixrate.proof.verifier.ExponentialWeight;
import org.mixrate.result.Certificate;

/**
 * A weight as a certificate states it, in the coordinate u = (x − centre) / scale. Its constants are matters of
 * judgement, and none affects whether a proof is valid.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record WeightTable(BigDecimal centre, BigDecimal scale, double[] knots, double[] logs, double left, double right) {
    private static final int FIRST_PIECES = 64;
    private static final int MOST_KNOTS = 600;

    /** The knots go this many times as far out as the outermost quantiles. */
    private static final double REACH = 2.5;

    /** The least outward slope at the last knot, times the distance from the centre to the outermost quantile. */
    private static final double LEAST_SLOPE = 0.25;

    /**
     * Follows the log of the numerical weight to a tolerance. Beyond the outermost quantiles it is made to grow, gently at first, so that a
     * chain that comes back from far out gains by that.
     */
    static WeightTable of(Certificate numerical, double tolerance) {
        List<Certificate.Row> quantiles = numerical.quantiles();
        double first = quantiles.get(0).x();
        double last = quantiles.get(quantiles.size() - 1).x();
        // A power of 2 divides exactly, so that terms that cancel in x still cancel in u.
        double scale = Math.scalb(1.0, last > first ? Math.getExponent((last - first) / 4) : 0);
        BigDecimal centre = new BigDecimal(first / 2 + last / 2)
                .setScale(1 - (int) Math.floor(Math.log10(scale)), RoundingMode.HALF_EVEN)
                .stripTrailingZeros();
        double half = Math.max(2, (last - first) / 2 / scale);
        DoubleUnaryOperator found = u -> numerical.weight().logAt(centre.doubleValue() + scale * u);
        double[] knots = knots(found, Math.ceil(REACH * half), tolerance);

        int middle = Arrays.binarySearch(knots, 0);
        double[] logs = new double[knots.length];
        double[] slopes = new double[2];
        for (int side = -1; side <= 1; side += 2) {
            double slope = 0;
            for (int i = middle + side; i >= 0 && i < knots.length; i += side) {
                double spacing = Math.abs(knots[i] - knots[i - side]);
                double own = (found.applyAsDouble(knots[i]) - found.applyAsDouble(knots[i - side])) / spacing;
                if (Double.isFinite(own)) slope = own;
                double beyond = (Math.abs(knots[i]) / half - 1) / (REACH - 1);
                if (beyond > 0) slope = Math.max(slope, beyond * LEAST_SLOPE / half);
                logs[i] = rounded(logs[i - side] + slope * spacing);
            }
            slopes[(side + 1) / 2] = rounded(slope);
        }
        return new WeightTable(centre, new BigDecimal(scale), knots, logs, slopes[0], slopes[1]);
    }

    /** Halves the piece whose chord is furthest from the function, until all are within the tolerance. */
    private static double[] knots(DoubleUnaryOperator f, double reach, double tolerance) {
        PriorityQueue<Piece> pieces = new PriorityQueue<>(Comparator.comparingDouble(piece -> -piece.error));
        double width = 2 * reach / FIRST_PIECES;
        for (int i = 0; i < FIRST_PIECES; i++) pieces.add(Piece.of(f, i * width - reach, (i + 1) * width - reach));
        while (pieces.size() + 1 < MOST_KNOTS && pieces.element().error > tolerance) {
            Piece worst = pieces.remove();
            double middle = (worst.lo + worst.hi) / 2;
            pieces.addAll(List.of(Piece.of(f, worst.lo, middle), Piece.of(f, middle, worst.hi)));
        }
        return DoubleStream.concat(pieces.stream().mapToDouble(Piece::lo), DoubleStream.of(reach))
                .sorted()
                .distinct()
                .toArray();
    }

    private record Piece(double lo, double hi, double error) {
        static Piece of(DoubleUnaryOperator f, double lo, double hi) {
            double chord = (f.applyAsDouble(lo) + f.applyAsDouble(hi)) / 2;
            double error = Math.abs(chord - f.applyAsDouble((lo + hi) / 2));
            return new Piece(lo, hi, Double.isFinite(error) ? error : 0);
        }
    }

    private static double rounded(double value) {
        return Math.rint(value * 1e9) / 1e9;
    }

    /** The weight 1, in the same coordinate. */
    WeightTable constant() {
        return new WeightTable(centre, scale, new double[] {-reach(), reach()}, new double[2], 0, 0);
    }

    double reach() {
        return knots[knots.length - 1];
    }

    ExponentialWeight weight() {
        return new ExponentialWeight(knots, logs, left, right);
    }

    Map<String, Object> json() {
        return CertificateText.object(
                "knots", CertificateText.numbers(knots),
                "logs", CertificateText.numbers(logs),
                "leftSlope", BigDecimal.valueOf(left),
                "rightSlope", BigDecimal.valueOf(right));
    }
}
