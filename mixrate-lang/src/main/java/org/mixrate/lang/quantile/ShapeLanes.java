package org.mixrate.lang.quantile;

import static org.mixrate.numerics.LaneFlags.unless;

import java.util.Arrays;
import org.mixrate.numerics.LaneFlags;
import org.mixrate.numerics.LaneMath;
import org.mixrate.numerics.LanePolynomials;
import org.mixrate.numerics.Lanes;

/** Quantiles by the {@link CornishFisher} expansion, which serves the large shapes of a conjugate update. */
abstract class ShapeLanes extends QuantileLanes {

    final LaneMath math;
    final double[] variance;
    private final Truncation kept;
    private final double[] scaled;
    private final double[] part;

    private ShapeLanes(int width, Truncation kept) {
        super(width);
        this.kept = kept;
        math = new LaneMath(width);
        variance = new double[width];
        scaled = new double[width];
        part = new double[width];
    }

    /** Also leaves the lanes whose w is out of range, and tells whether any remains. */
    final boolean scale(int n, double[] score) {
        double reach = kept.reach();
        for (int i = 0; i < n; i++) {
            scaled[i] = score[i] * Math.sqrt(variance[i]);
            left[i] += unless(reach - Math.abs(scaled[i]));
        }
        for (int i = 0; i < n; i++) {
            if (left[i] == 0) return true;
        }
        return false;
    }

    /** A polynomial in v and w. */
    final void evaluate(int n, double[][] terms, double[] out) {
        LanePolynomials.evaluate(n, terms[terms.length - 1], scaled, out);
        for (int k = terms.length - 2; k >= 0; k--) {
            LanePolynomials.evaluate(n, terms[k], scaled, part);
            Lanes.plusProduct(n, part, variance, out, out);
        }
    }

    /** Of {@link GammaLaw} or {@link LogGammaLaw}. The latter's table serves the other shapes and scores. */
    static final class Gamma extends ShapeLanes {
        private final QuantileTable.Reader table;
        private final boolean inLogs;
        private final double[] log;
        private final double[] read;
        private final double[] asked;

        Gamma(int width, QuantileTable offsets, boolean inLogs) {
            super(width, Truncation.SHORT);
            this.inLogs = inLogs;
            table = offsets.new Reader(width);
            log = new double[width];
            read = new double[width];
            asked = new double[width];
        }

        @Override
        void run(int n, double[] score, double[] a, double[] b, double[] c, double[] out) {
            invert(n, a, 1 / Truncation.SHORT.mostVariance(), variance, left);
            if (scale(n, score)) evaluate(n, inLogs ? CornishFisher.LOG_GAMMA : CornishFisher.GAMMA, out);
            if (inLogs) {
                math.log(n, a, log);
                table.read(n, score, log, left, out);
                Lanes.plusScaled(n, log, 1, out, out);
            } else {
                Lanes.plusProduct(n, a, a, out, out);
                if (LaneFlags.next(0, n, left) < n) readTable(n, score, a, out);
            }
        }

        private static void invert(int n, double[] a, double least, double[] variance, double[] flags) {
            for (int i = 0; i < n; i++) {
                variance[i] = 1 / a[i];
                flags[i] = unless(a[i] - least);
            }
        }

        private void readTable(int n, double[] score, double[] a, double[] out) {
            System.arraycopy(left, 0, asked, 0, n);
            math.log(n, a, log);
            table.read(n, score, log, left, read);
            Lanes.plusScaled(n, log, 1, read, read);
            math.exp(n, read, read);
            for (int i = 0; i < n; i++) {
                if (asked[i] != 0) out[i] = read[i];
            }
        }
    }

    /** Of {@link LogitBetaLaw}. */
    static final class Beta extends ShapeLanes {
        /** The sum and the ratio of two shapes below this do not overflow. */
        private static final double MOST_SHAPE = 1e100;

        private final double[] skew;
        private final double[] layer;

        Beta(int width) {
            super(width, Truncation.LONG);
            skew = new double[width];
            layer = new double[width];
        }

        @Override
        void run(int n, double[] score, double[] a, double[] b, double[] c, double[] out) {
            LaneFlags.clear(n, left);
            LaneFlags.addOutside(n, a, 1, MOST_SHAPE, left);
            LaneFlags.addOutside(n, b, 1, MOST_SHAPE, left);
            for (int i = 0; i < n; i++) variance[i] = 1 / a[i] + 1 / b[i];
            LaneFlags.addOutside(n, variance, 0, Truncation.LONG.mostVariance(), left);
            if (!scale(n, score)) return;
            for (int i = 0; i < n; i++) skew[i] = (b[i] - a[i]) / (a[i] + b[i]);
            Arrays.fill(out, 0, n, 0);
            for (int l = CornishFisher.BETA.length - 1; l >= 0; l--) {
                evaluate(n, CornishFisher.BETA[l], layer);
                Lanes.plusProduct(n, layer, skew, out, out);
            }
            for (int i = 0; i < n; i++) layer[i] = a[i] / b[i];
            math.log(n, layer, layer);
            Lanes.plusScaled(n, layer, 1, out, out);
        }
    }
}
