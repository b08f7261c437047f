package org.mixrate.line.survey;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.numerics.DoubleList;
import org.mixrate.numerics.Panel;
import org.mixrate.numerics.Series;

/** A probability law with a density, held as polynomial panels. Immutable. */
public final class Law {
    /** The mass per unit of a panel's own coordinate, on the interval from {@code from} to {@code to}. */
    public static final class Part {
        public final double from;
        public final double to;
        public final double[] mass;

        public Part(double from, double to, double[] mass) {
            this.from = from;
            this.to = to;
            this.mass = mass;
        }
    }

    private final List<Part> parts;
    /** The mass below each part's upper end. */
    private final double[] cumulative;

    private final double total;

    /** Normalises the parts, which are ascending and do not overlap. */
    public Law(List<Part> unscaled) {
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
            scaled.add(new Part(part.from, part.to, mass));
        }
        parts = List.copyOf(scaled);
    }

    public List<Part> parts() {
        return parts;
    }

    /** What the parts were divided by. */
    double total() {
        return total;
    }

    public double quantile(double probability) {
        int index = Math.min(DoubleList.rank(cumulative, probability), parts.size() - 1);
        Part part = parts.get(index);
        double u = running(part).solve(probability - (index == 0 ? 0 : cumulative[index - 1]), -1, 1);
        return part.from + (part.to - part.from) / 2 * (1 + u);
    }

    /** The mass below x. */
    public double cumulative(double x) {
        double below = 0;
        for (int i = 0; i < parts.size() && parts.get(i).from < x; i++) {
            Part part = parts.get(i);
            if (x >= part.to) below = cumulative[i];
            else below += running(part).at(2 * (x - part.from) / (part.to - part.from) - 1);
        }
        return below;
    }

    private static Series running(Part part) {
        double[] running = new double[Panel.WIDTH];
        Panel.running(part.mass, Panel.integral(part.mass, 0), running);
        return Series.of(running);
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
            Series mass = Series.of(part.mass);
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
        return median + moment(median, 1);
    }

    public double sd() {
        return Math.sqrt(moment(mean(), 2));
    }

    /** The distance between the quartiles: a scale that every law has. */
    public double spread() {
        return quantile(0.75) - quantile(0.25);
    }

    private double moment(double centre, int power) {
        double sum = 0;
        for (Part part : parts) {
            double[] distance = Panel.positions(part.from - centre, part.to - centre);
            for (int j = 1; j <= Panel.NODES; j++) {
                sum += Panel.weight(j) * part.mass[j] * distance[j] * (power == 2 ? distance[j] : 1);
            }
        }
        return sum;
    }
}
