package org.mixrate.math;

import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.LegendreRuleFactory;

/**
 * A function on [−1, 1] held as {@link #WIDTH} consecutive values: the left end, the Gauss nodes, the right end.
 *
 * <p>Only the nodes define the polynomial. The ends are there to show what happens outside the outermost nodes.
 */
public final class Panel {
    public static final int NODES = 14;
    public static final int WIDTH = NODES + 2;
    /** The index of the right end. */
    public static final int LAST = WIDTH - 1;

    private static final int HALF = NODES / 2;

    /** One coefficient may be small by chance, so no faster decay than this is assumed, by judgement. */
    private static final double FASTEST_DECAY = 0.02;

    static final double[] POSITION = new double[WIDTH];
    private static final double[] WEIGHT = new double[WIDTH];
    /** Row k gives the coefficient of the Legendre polynomial of degree k. */
    static final double[][] TO_LEGENDRE = new double[NODES][WIDTH];

    private static final double[] BONNET = new double[NODES];
    private static final double[] TO_RIGHT_END = new double[WIDTH];
    private static final double[] TOP_COEFFICIENTS = new double[4 * HALF];
    private static final double[] RUNNING = new double[2 * HALF * HALF];

    static {
        // GaussIntegratorFactory gives the same rule, but takes about 100 ms to start.
        GaussIntegrator rule = new GaussIntegrator(new LegendreRuleFactory().getRule(NODES));
        for (int k = 0; k < NODES; k++) BONNET[k] = k / (k + 1.0);
        POSITION[0] = -1;
        POSITION[LAST] = 1;
        // The last polynomial, of degree NODES, is zero at the nodes.
        double[][] legendre = new double[WIDTH][NODES + 1];
        for (int j = 1; j <= NODES; j++) {
            POSITION[j] = rule.getPoint(j - 1);
            WEIGHT[j] = rule.getWeight(j - 1);
            legendre[j][0] = 1;
            legendre[j][1] = POSITION[j];
            for (int k = 1; k + 1 < NODES; k++)
                legendre[j][k + 1] = ((2 * k + 1) * POSITION[j] * legendre[j][k] - k * legendre[j][k - 1]) / (k + 1);
            for (int k = 0; k < NODES; k++) {
                TO_LEGENDRE[k][j] = (k + 0.5) * WEIGHT[j] * legendre[j][k];
                TO_RIGHT_END[j] += TO_LEGENDRE[k][j];
            }
        }
        for (int j = 0; j < HALF; j++) {
            for (int k = 0; k < 4; k++) TOP_COEFFICIENTS[4 * j + k] = TO_LEGENDRE[NODES - 4 + k][j + 1];
            // ∫Pₖ = (Pₖ₊₁ − Pₖ₋₁) / (2k + 1); even and odd k act on the sums and differences of mirrored values.
            for (int i = 0; i < HALF; i++) {
                for (int k = 0; k < NODES; k++) {
                    double integral = (legendre[i + 1][k + 1] - (k == 0 ? 0 : legendre[i + 1][k - 1])) / (2 * k + 1);
                    RUNNING[2 * (HALF * i + j) + k % 2] += integral * TO_LEGENDRE[k][j + 1];
                }
            }
        }
    }

    private Panel() {}

    public static double position(int index) {
        return POSITION[index];
    }

    /** The quadrature weight; zero at the ends. */
    public static double weight(int index) {
        return WEIGHT[index];
    }

    /** The positions mapped onto [from, to]. */
    public static double[] positions(double from, double to) {
        double[] positions = new double[WIDTH];
        double half = (to - from) / 2;
        for (int j = 0; j < LAST; j++) positions[j] = from + half * (1 + POSITION[j]);
        positions[LAST] = to;
        return positions;
    }

    public static double[] constant(double value) {
        return Vectors.filled(WIDTH, value);
    }

    public static double integral(double[] values, int offset) {
        double sum = 0;
        for (int j = 1; j <= HALF; j++) sum += WEIGHT[j] * (values[offset + j] + values[offset + LAST - j]);
        return sum;
    }

    public static double absoluteIntegral(double[] values, int offset) {
        double sum = 0;
        for (int j = 1; j <= HALF; j++) {
            sum += WEIGHT[j] * (Math.abs(values[offset + j]) + Math.abs(values[offset + LAST - j]));
        }
        return sum;
    }

    /** The integral from −1 to u, as a function of u. */
    public static ChebyshevSeries antiderivative(double[] values) {
        double[] running = new double[WIDTH];
        running(values, integral(values, 0), running);
        return ChebyshevSeries.of(running);
    }

    /** Writes the integral from −1 to each position into {@code out}. */
    public static void running(double[] values, double total, double[] out) {
        for (int i = 0; i < HALF; i++) {
            double even = 0;
            double odd = 0;
            for (int j = 0; j < HALF; j++) {
                double left = values[1 + j];
                double right = values[NODES - j];
                even = Math.fma(RUNNING[2 * (HALF * i + j)], left + right, even);
                odd = Math.fma(RUNNING[2 * (HALF * i + j) + 1], left - right, odd);
            }
            out[1 + i] = total / 2 + even + odd;
            out[NODES - i] = total / 2 - even + odd;
        }
        out[0] = 0;
        out[LAST] = total;
    }

    /**
     * An estimate of the error in any integral of the polynomial over part of the panel: the first coefficients
     * that are missing, continued from the decay of the last four that are not.
     */
    public static double error(double[] values, int offset) {
        double evenBefore = 0;
        double oddBefore = 0;
        double evenLast = 0;
        double oddLast = 0;
        for (int j = 0; j < HALF; j++) {
            double sum = values[offset + 1 + j] + values[offset + NODES - j];
            double difference = values[offset + 1 + j] - values[offset + NODES - j];
            evenBefore = Math.fma(TOP_COEFFICIENTS[4 * j], sum, evenBefore);
            oddBefore = Math.fma(TOP_COEFFICIENTS[4 * j + 1], difference, oddBefore);
            evenLast = Math.fma(TOP_COEFFICIENTS[4 * j + 2], sum, evenLast);
            oddLast = Math.fma(TOP_COEFFICIENTS[4 * j + 3], difference, oddLast);
        }
        double last = Math.abs(evenLast) + Math.abs(oddLast);
        double before = Math.abs(evenBefore) + Math.abs(oddBefore);
        // A partial integral of a Legendre polynomial of this degree is below 0.06; the rest is margin.
        return 0.25 * (last < before ? last * Math.max(last / before, FASTEST_DECAY) : last);
    }

    /** The polynomial's value at the right end, or at the left. */
    public static double atEnd(double[] values, int offset, boolean right) {
        double sum = 0;
        for (int j = 1; j <= NODES; j++) sum += TO_RIGHT_END[j] * values[offset + (right ? j : LAST - j)];
        return sum;
    }

    /** Writes the Legendre polynomials of degree 0 to {@link #NODES} − 1 at u into {@code out}. */
    public static void legendre(double u, double[] out) {
        out[0] = 1;
        out[1] = u;
        for (int k = 1; k + 1 < NODES; k++) out[k + 1] = u * out[k] + BONNET[k] * (u * out[k] - out[k - 1]);
    }

    /** The polynomial whose integrals against the Legendre polynomials are the given ones. */
    public static double[] withMoments(double[] moments) {
        double[] values = new double[WIDTH];
        for (int j = 1; j <= NODES; j++) {
            for (int k = 0; k < NODES; k++) values[j] += moments[k] * TO_LEGENDRE[k][j] / WEIGHT[j];
        }
        return values;
    }

    /** Overwrites both ends with the polynomial's values there. */
    public static void extrapolate(double[] values) {
        values[0] = atEnd(values, 0, false);
        values[LAST] = atEnd(values, 0, true);
    }
}
