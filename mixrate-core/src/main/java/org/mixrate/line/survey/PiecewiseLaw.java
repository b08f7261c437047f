package org.mixrate.line.survey;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;

/** A probability law with a density, held as polynomial panels. Immutable. */
public final class PiecewiseLaw implements CumulativeDistribution {
    /** The bulk of a law lies between the quantiles at this probability and the next, by convention. */
    public static final double BULK_FROM = 0.001;

    public static final double BULK_TO = 0.999;

    /** The quantile at this probability is a typical point that avoids any pole or jump at the median. */
    public static final double OFF_CENTRE = 0.4;

    /** The mass per unit of a panel's own coordinate, on the interval from {@code from} to {@code to}. */
    public static final class Part {
        public final double from;
        public final double to;
        public final double[] mass;

        /** A panel that touches a wall is held as flat, and this gives the true distribution within it. */
        private final @Nullable CumulativeDistribution sliver;

        public Part(double from, double to, double[] mass) {
            this(from, to, mass, null);
        }

        Part(double from, double to, double[] mass, @Nullable CumulativeDistribution sliver) {
            this.sliver = sliver;
            this.from = from;
            this.to = to;
            this.mass = mass;
        }

        /** The point below which it has so much mass. */
        private double quantile(double below) {
            if (sliver != null) return sliver.quantile(below / Panel.integral(mass, 0));
            return from + (to - from) / 2 * (1 + Panel.antiderivative(mass).solve(below, -1, 1));
        }

        private double cumulative(double x) {
            if (sliver != null) return sliver.cumulative(x) * Panel.integral(mass, 0);
            return Panel.antiderivative(mass).at(2 * (x - from) / (to - from) - 1);
        }

        public double integral(DoubleUnaryOperator function) {
            double[] x = Panel.positions(from, to);
            double sum = 0;
            for (int j = 1; j <= Panel.NODES; j++) {
                if (mass[j] != 0) sum += Panel.weight(j) * mass[j] * function.applyAsDouble(x[j]);
            }
            return sum;
        }
    }

    private final List<Part> parts;
    /** The mass below each part's upper end. */
    private final double[] cumulative;

    /** What the parts were divided by. */
    final double total;

    /** Normalises the parts, which are ascending and do not overlap. */
    public PiecewiseLaw(List<Part> unscaled) {
        double sum = 0;
        for (Part part : unscaled) sum += Panel.integral(part.mass, 0);
        total = sum;
        List<Part> scaled = new ArrayList<>();
        cumulative = new double[unscaled.size()];
        double below = 0;
        for (Part part : unscaled) {
            double[] mass = part.mass.clone();
            for (int j = 0; j < mass.length; j++) mass[j] /= total;
            below += Panel.integral(mass, 0);
            cumulative[scaled.size()] = below;
            scaled.add(new Part(part.from, part.to, mass, part.sliver));
        }
        parts = List.copyOf(scaled);
    }

    public List<Part> parts() {
        return parts;
    }

    @Override
    public double quantile(double probability) {
        int index = Math.min(DoubleList.rank(cumulative, probability), parts.size() - 1);
        return parts.get(index).quantile(probability - (index == 0 ? 0 : cumulative[index - 1]));
    }

    /** The mass below x. */
    @Override
    public double cumulative(double x) {
        double below = 0;
        for (int i = 0; i < parts.size() && parts.get(i).from < x; i++) {
            Part part = parts.get(i);
            if (x >= part.to) below = cumulative[i];
            else below += part.cumulative(x);
        }
        return below;
    }

    public double density(double x) {
        for (Part part : parts) {
            if (x < part.from || x > part.to) continue;
            double half = (part.to - part.from) / 2;
            return Math.max(0, ChebyshevSeries.of(part.mass).at((x - part.from) / half - 1) / half);
        }
        return 0;
    }

    /** The mean of a function that is smooth on each part. */
    public double mean(DoubleUnaryOperator function) {
        double sum = 0;
        for (Part part : parts) sum += part.integral(function);
        return sum;
    }

    /** The same law, with parts that end at the given ascending points. */
    public PiecewiseLaw cutAt(double[] points) {
        List<Part> finer = new ArrayList<>();
        for (Part part : parts) {
            ChebyshevSeries mass = ChebyshevSeries.of(part.mass);
            double half = (part.to - part.from) / 2;
            double from = part.from;
            for (int i = DoubleList.rank(points, from); from < part.to; i++) {
                double to = i < points.length ? Math.min(points[i], part.to) : part.to;
                double[] within =
                        mass.on((from - part.from) / half - 1, (to - part.from) / half - 1, (to - from) / half / 2);
                finer.add(new Part(from, to, within));
                from = to;
            }
        }
        return new PiecewiseLaw(finer);
    }

    /** The root mean square of the distance along a circle to the centre that makes it least. */
    public double sdOnCircle(double circumference) {
        double least = Double.POSITIVE_INFINITY;
        double centre = 0;
        for (int k = 0; k < 48; k++) {
            double about = k < 32 ? circumference * k / 32 : centre;
            double far = about + circumference / 2;
            PiecewiseLaw cut = cutAt(new double[] {far - 2 * circumference, far - circumference, far});
            double offset = cut.mean(x -> Math.IEEEremainder(x - about, circumference));
            double square = cut.mean(x -> Math.pow(Math.IEEEremainder(x - about, circumference), 2));
            if (square < least) {
                least = square;
                centre = about + offset;
            }
        }
        return Math.sqrt(least);
    }

    /** Where the density is least between two points. */
    public double valley(double from, double to) {
        double at = from / 2 + to / 2;
        double least = Double.POSITIVE_INFINITY;
        double covered = from;
        for (Part part : parts) {
            if (part.to <= from || part.from >= to) continue;
            if (part.from > covered) return covered / 2 + part.from / 2;
            covered = part.to;
            ChebyshevSeries mass = ChebyshevSeries.of(part.mass);
            double half = (part.to - part.from) / 2;
            for (double u :
                    new DoubleList().add(-1).add(1).addAll(mass.turningPoints()).toArray()) {
                double x = part.from + half * (1 + u);
                if (x >= from && x <= to && mass.at(u) / half < least) {
                    least = mass.at(u) / half;
                    at = x;
                }
            }
        }
        return at;
    }

    public double mean() {
        double median = quantile(0.5);
        return median + mean(x -> x - median);
    }

    public double sd() {
        double centre = mean();
        return Math.sqrt(mean(x -> (x - centre) * (x - centre)));
    }

    /** The distance between the quartiles: a scale that every law has. */
    public double spread() {
        return quantile(0.75) - quantile(0.25);
    }
}
