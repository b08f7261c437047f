package org.mixrate.line.evolution;

import static org.mixrate.math.SplineSpace.ORDER;

import java.util.Arrays;
import org.mixrate.line.spectrum.TransferOperator;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.SplineSpace;

/**
 * Measures W1 and total variation from a reference law, with CDF G, to laws that consist of a spline density and an
 * atom. It serves one thread.
 *
 * <p>A projected density oscillates about zero. But a CDF F can exceed G by no more than 1 − G, and fall short by no
 * more than G. Far from the reference's mass the sign of F − G is therefore known, and the oscillations cancel.
 */
final class LawDistance {
    private static final int SAMPLES = 4;
    private static final double NEGLIGIBLE = 1e-12;

    /** A cell with less of the reference is left out of the total variation, by judgement. */
    private static final double LEAST_MASS = 1e4 * NEGLIGIBLE;

    private static final double[] RECIPROCAL = {1, 1 / 2.0, 1 / 3.0, 1 / 4.0, 1 / 5.0, 1 / 6.0, 1 / 7.0};

    private final TransferOperator transfer;
    private final SplineSpace space;
    private final double[] reference;
    private final boolean circular;
    private final double atom;
    /** For each cell, the reference's mass in it, and ∫ min(G, 1 − G) over it. */
    private final double[] mass;

    private final double[] tailArea;
    private final boolean[] aboveMedian;
    /** What the reference's tails beyond the mesh add to every distance. */
    private final double beyond;

    private final double[] difference;
    private final double[] density;
    private final double[] gap;

    /** {@code atom} is an edge of the mesh, or NaN if no law has an atom. */
    LawDistance(TransferOperator transfer, PiecewiseLaw law, double[] reference, double atom, boolean circular) {
        this.transfer = transfer;
        this.reference = reference;
        this.atom = atom;
        this.circular = circular;
        space = transfer.space();
        int cells = space.cells();
        mass = new double[cells];
        tailArea = new double[cells];
        aboveMedian = new boolean[cells];
        double below = law.cumulative(space.edge(0));
        for (int cell = 1; cell < cells - 1; cell++) {
            double upTo = law.cumulative(space.edge(cell));
            mass[cell] = Math.abs(upTo - below);
            aboveMedian[cell] = below > 0.5;
            tailArea[cell] = Math.max(0, aboveMedian[cell] ? 1 - below : upTo) * 2 * half(cell);
            below = upTo;
        }
        double first = space.edge(0);
        double last = space.edge(cells - 2);
        beyond = Math.max(0, law.mean(x -> Math.max(0, Math.max(first - x, x - last))));
        difference = new double[space.dimension()];
        density = new double[cells * ORDER];
        gap = new double[cells * (ORDER + 1)];
    }

    private double half(int cell) {
        return (space.edge(cell) - space.edge(cell - 1)) / 2;
    }

    /** Takes the difference of a measure from the reference. The last entry of the state is the mass of the atom. */
    void read(double[] state) {
        for (int i = 0; i < difference.length; i++) difference[i] = state[i] - reference[i];
        transfer.density(difference, difference);
        space.polynomials(difference, density);
        double atStart = 0;
        for (int cell = 1; cell < space.cells() - 1; cell++) {
            if (space.edge(cell - 1) == atom) atStart += state[difference.length];
            int at = cell * (ORDER + 1);
            double even = 0;
            double odd = 0;
            for (int power = 1; power <= ORDER; power++) {
                gap[at + power] = half(cell) * density[cell * ORDER + power - 1] * RECIPROCAL[power - 1];
                if (power % 2 == 0) even += gap[at + power];
                else odd += gap[at + power];
            }
            gap[at] = atStart + odd - even;
            atStart += 2 * odd;
        }
    }

    /** ∫ |F − G|, or on the circle the least ∫ |F − G − c|. */
    double distance() {
        double level = circular ? medianGap() : 0;
        double sum = beyond;
        for (int cell = 1; cell < space.cells() - 1; cell++) {
            int at = cell * (ORDER + 1);
            int sign = aboveMedian[cell] ? 1 : -1;
            double signed = sign * (area(gap, at, ORDER + 1, -1, 1) - 2 * level) * half(cell);
            double wrongWay = circular || tailArea[cell] > NEGLIGIBLE * half(cell)
                    ? positiveArea(gap, at, ORDER + 1, level, sign) * half(cell)
                    : 0;
            sum += 2 * (circular ? wrongWay : Math.min(wrongWay, tailArea[cell])) - signed;
        }
        return Math.max(0, sum);
    }

    /** The mass by which the reference exceeds the measure. */
    double totalVariation() {
        double sum = 0;
        for (int cell = 1; cell < space.cells() - 1; cell++) {
            if (mass[cell] > LEAST_MASS)
                sum += Math.min(mass[cell], positiveArea(density, cell * ORDER, ORDER, 0, -1) * half(cell));
        }
        return Math.min(1, sum);
    }

    /** The median of F − G. An error in it changes the distance only to second order, so samples suffice. */
    private double medianGap() {
        int perCell = 4 * SAMPLES;
        double[] values = new double[(space.cells() - 2) * (perCell + 1)];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(
                    gap, (1 + i / (perCell + 1)) * (ORDER + 1), ORDER + 1, 2.0 * (i % (perCell + 1)) / perCell - 1);
        }
        double lo = Arrays.stream(values).min().orElseThrow();
        double hi = Arrays.stream(values).max().orElseThrow();
        for (int halving = 0; halving < 24; halving++) {
            double level = (lo + hi) / 2;
            double balance = 0;
            for (int i = 0; i + 1 < values.length; i++) {
                if (i % (perCell + 1) == perCell) continue;
                double span = Math.abs(values[i] - level) + Math.abs(values[i + 1] - level);
                if (span > 0) balance += half(1 + i / (perCell + 1)) * (values[i] + values[i + 1] - 2 * level) / span;
            }
            if (balance > 0) lo = level;
            else hi = level;
        }
        return (lo + hi) / 2;
    }

    /** ∫ max(0, sign · (p − level)) over [−1, 1]. An error in a root counts only to second order. */
    private static double positiveArea(double[] p, int at, int terms, double level, int sign) {
        double swing = 0;
        for (int power = 1; power < terms; power++) swing += Math.abs(p[at + power]);
        double middle = sign * (p[at] - level);
        if (Math.abs(middle) > swing) return middle < 0 ? 0 : sign * (area(p, at, terms, -1, 1) - 2 * level);
        double sum = 0;
        double start = -1;
        double before = sign * (value(p, at, terms, -1) - level);
        for (int k = 1; k <= SAMPLES; k++) {
            double to = 2.0 * k / SAMPLES - 1;
            double after = sign * (value(p, at, terms, to) - level);
            if ((before > 0) != (after > 0)) {
                double from = to - 2.0 / SAMPLES;
                double guess = from + (to - from) * before / (before - after);
                double there = sign * (value(p, at, terms, guess) - level);
                double root = (there > 0) == (before > 0)
                        ? guess + (to - guess) * there / (there - after)
                        : from + (guess - from) * before / (before - there);
                if (before > 0) sum += sign * (area(p, at, terms, start, root) - level * (root - start));
                start = root;
            }
            before = after;
        }
        return before > 0 ? sum + sign * (area(p, at, terms, start, 1) - level * (1 - start)) : sum;
    }

    private static double value(double[] p, int at, int terms, double t) {
        double sum = 0;
        for (int power = terms - 1; power >= 0; power--) sum = sum * t + p[at + power];
        return sum;
    }

    private static double area(double[] p, int at, int terms, double from, double to) {
        double upper = 0;
        double lower = 0;
        for (int power = terms - 1; power >= 0; power--) {
            double coefficient = p[at + power] * RECIPROCAL[power];
            upper = (upper + coefficient) * to;
            lower = (lower + coefficient) * from;
        }
        return upper - lower;
    }
}
