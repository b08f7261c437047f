package org.mixrate.numerics;

/** Horner's rule on lanes. A loop takes eight steps: with more, each would wait for the one before. */
public final class LanePolynomials {
    private LanePolynomials() {}

    /** The terms ascend, to a degree that is a positive multiple of 4. {@code out} must not be {@code x}. */
    public static void evaluate(int lanes, double[] terms, double[] x, double[] out) {
        int last = terms.length % 8 == 1 ? terms.length - 9 : terms.length - 5;
        if (terms.length % 8 == 1) firstEight(lanes, terms, last, x, out);
        else firstFour(lanes, terms, last, x, out);
        for (last -= 8; last >= 0; last -= 8) eightMore(lanes, terms, last, x, out);
    }

    private static void firstFour(int lanes, double[] terms, int last, double[] x, double[] sum) {
        double a = terms[last], b = terms[last + 1], c = terms[last + 2], d = terms[last + 3], top = terms[last + 4];
        for (int i = 0; i < lanes; i++) sum[i] = four(x[i], top, d, c, b, a);
    }

    private static void firstEight(int lanes, double[] terms, int last, double[] x, double[] sum) {
        double a = terms[last], b = terms[last + 1], c = terms[last + 2], d = terms[last + 3];
        double e = terms[last + 4], f = terms[last + 5], g = terms[last + 6], h = terms[last + 7];
        double top = terms[last + 8];
        for (int i = 0; i < lanes; i++) sum[i] = four(x[i], four(x[i], top, h, g, f, e), d, c, b, a);
    }

    private static void eightMore(int lanes, double[] terms, int last, double[] x, double[] sum) {
        double a = terms[last], b = terms[last + 1], c = terms[last + 2], d = terms[last + 3];
        double e = terms[last + 4], f = terms[last + 5], g = terms[last + 6], h = terms[last + 7];
        for (int i = 0; i < lanes; i++) sum[i] = four(x[i], four(x[i], sum[i], h, g, f, e), d, c, b, a);
    }

    private static double four(double x, double sum, double d, double c, double b, double a) {
        return Math.fma(x, Math.fma(x, Math.fma(x, Math.fma(x, sum, d), c), b), a);
    }
}
