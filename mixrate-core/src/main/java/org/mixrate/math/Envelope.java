package org.mixrate.math;

/** How high a function may rise between two of its samples, judged from their neighbours. */
public final class Envelope {
    private Envelope() {}

    /**
     * The height at which the two neighbouring chords meet when they are extended over [x[i], x[i + 1]]. It bounds a
     * concave function, kinks included.
     */
    public static double tent(double[] x, double[] y, int i) {
        double top = Math.max(y[i], y[i + 1]);
        double width = x[i + 1] - x[i];
        double rise = i > 0 ? slope(x, y, i - 1) : Double.NaN;
        double fall = i + 2 < x.length ? slope(x, y, i + 1) : Double.NaN;
        if (rise <= 0 || fall >= 0) return top;
        double peak;
        if (!Double.isFinite(rise)) peak = y[i + 1] - fall * width;
        else if (!Double.isFinite(fall)) peak = y[i] + rise * width;
        else {
            double run = width * (slope(x, y, i) - fall) / (rise - fall);
            peak = run > 0 && run < width ? y[i] + rise * run : top;
        }
        return peak > top ? peak : top;
    }

    /** The peak over the same interval of a parabola that bends twice as much as the samples on either side do. */
    public static double arch(double[] x, double[] y, int i) {
        double own = slope(x, y, i);
        double bend = 0;
        if (i > 0) bend = Math.max(bend, (slope(x, y, i - 1) - own) / (x[i + 1] - x[i - 1]));
        if (i + 2 < x.length) bend = Math.max(bend, (own - slope(x, y, i + 1)) / (x[i + 2] - x[i]));
        double width = x[i + 1] - x[i];
        double bulge = 2 * bend * width * width;
        double climb = Math.abs(y[i + 1] - y[i]);
        double top = Math.max(y[i], y[i + 1]);
        return bulge > climb ? top + (bulge - climb) * (bulge - climb) / (4 * bulge) : top;
    }

    private static double slope(double[] x, double[] y, int i) {
        return (y[i + 1] - y[i]) / (x[i + 1] - x[i]);
    }
}
