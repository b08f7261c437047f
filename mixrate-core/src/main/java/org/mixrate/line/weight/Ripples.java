package org.mixrate.line.weight;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.Panel;
import org.mixrate.math.Vectors;

/** The periodic part of log g: one Fourier series for each tail, which blend into each other across the bulk. */
public final class Ripples {
    public static final Ripples NONE = new Ripples(Series.ZERO, Series.ZERO, 0, 1);

    private final Series left;
    private final Series right;
    private final double centre;
    private final double width;

    /** A function with the given period, from its values at evenly spaced points that begin at {@code origin}. */
    static final class Series {
        static final Series ZERO = new Series(0, 1, new double[1]);

        private static final int SAMPLES = 256;

        private final double origin;
        private final double period;
        private final double[] cosines;
        private final double[] sines;
        private final double[] table;
        private final double highest;
        private final double lowest;

        Series(double origin, double period, double[] values) {
            this.origin = origin;
            this.period = period;
            // The highest harmonics that the values have are mostly their error.
            cosines = new double[values.length / 3];
            sines = new double[cosines.length];
            double bend = 0;
            for (int k = 0; k < cosines.length; k++) {
                for (int i = 0; i < values.length; i++) {
                    double angle = 2 * Math.PI * (k + 1) * i / values.length;
                    cosines[k] += 2 * values[i] * Math.cos(angle) / values.length;
                    sines[k] += 2 * values[i] * Math.sin(angle) / values.length;
                }
                bend += Math.pow(2 * Math.PI * (k + 1) / SAMPLES, 2) * Math.hypot(cosines[k], sines[k]);
            }
            table = Vectors.of(SAMPLES, i -> at(origin + period * i / SAMPLES));
            highest = Arrays.stream(table).max().orElseThrow();
            lowest = Arrays.stream(table).min().orElseThrow() - bend / 8;
        }

        double at(double x) {
            if (cosines.length == 0) return 0;
            double turns = (x - origin) / period;
            double angle = 2 * Math.PI * (turns - Math.rint(turns));
            double cos = Math.cos(angle);
            double sin = Math.sin(angle);
            double real = 0;
            double imaginary = 0;
            for (int k = cosines.length - 1; k >= 0; k--) {
                double a = real + cosines[k];
                double b = imaginary - sines[k];
                real = a * cos - b * sin;
                imaginary = a * sin + b * cos;
            }
            return real;
        }

        double peak(double from, double to) {
            if (!(to - from < period) || cosines.length == 0) return highest;
            double turns = (from - origin) / period;
            int first = (int) ((turns - Math.floor(turns)) * SAMPLES);
            double peak = lowest;
            for (int i = 0; i <= (to - from) / period * SAMPLES + 1; i++)
                peak = Math.max(peak, table[(first + i) % SAMPLES]);
            return peak;
        }
    }

    private Ripples(Series left, Series right, double centre, double width) {
        this.left = left;
        this.right = right;
        this.centre = centre;
        this.width = width;
    }

    public static Ripples of(Optional<PeriodicTail> left, Optional<PeriodicTail> right, PiecewiseLaw law) {
        return new Ripples(
                left.map(PeriodicTail::logWeight).orElse(Series.ZERO),
                right.map(PeriodicTail::logWeight).orElse(Series.ZERO),
                law.quantile(0.5),
                law.spread());
    }

    private double shareOfRight(double x) {
        return 1 / (1 + Math.exp(2 * (centre - x) / width));
    }

    double at(double x) {
        if (this == NONE) return 0;
        double share = shareOfRight(x);
        return (share < 1 ? (1 - share) * left.at(x) : 0) + (share > 1e-17 ? share * right.at(x) : 0);
    }

    /** About the largest value on an interval. */
    double peak(double from, double to) {
        if (this == NONE) return 0;
        double onLeft = left.peak(from, to);
        double rise = right.peak(from, to) - onLeft;
        return onLeft + rise * shareOfRight(rise > 0 ? to : from);
    }

    /** The longer period of the two tails; 0 if neither has one. */
    double period() {
        return Math.max(left == Series.ZERO ? 0 : left.period, right == Series.ZERO ? 0 : right.period);
    }

    /** Points over one period far out in each tail. */
    double[] points() {
        return Stream.of(left, right)
                .filter(series -> series != Series.ZERO)
                .flatMapToDouble(series -> IntStream.range(0, Series.SAMPLES)
                        .mapToDouble(i -> series.origin + series.period * i / Series.SAMPLES))
                .toArray();
    }

    double lowest() {
        return Math.min(left.lowest, right.lowest);
    }

    /** A measure of moves from x, with each mass times the ratio of this factor of g at its end and at x. */
    List<MeasurePiece> tilt(double x, List<MeasurePiece> pieces) {
        if (this == NONE) return pieces;
        double atX = at(x);
        return pieces.stream()
                .map(piece -> new MeasurePiece(
                        piece.shift,
                        Vectors.of(Panel.WIDTH, j -> piece.mass[j] * Math.exp(at(x + piece.shift[j]) - atX))))
                .toList();
    }
}
