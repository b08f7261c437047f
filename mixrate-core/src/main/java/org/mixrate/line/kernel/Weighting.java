package org.mixrate.line.kernel;

/** As much of a weight g as is needed to judge errors. */
public interface Weighting {
    /** g = 1. */
    Weighting NONE = new Weighting() {
        @Override
        public double logAt(double x) {
            return 0;
        }

        @Override
        public double logPeak(double from, double to) {
            return 0;
        }
    };

    double logAt(double x);

    /** Whether g is integrated against K, whose sources act all the way from x to their landing points, or only P. */
    default boolean meetsDerivative() {
        return true;
    }

    /** About the largest log g on an interval. */
    double logPeak(double from, double to);

    /** At least the log of the mean of g on an interval, and at most its peak. */
    default double logMean(double from, double to) {
        return logPeak(from, to);
    }
}
