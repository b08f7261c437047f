package org.mixrate.cli.picture;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.mixrate.chain.Support;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.view.Ruler;
import org.mixrate.result.Inspection;
import org.mixrate.result.Supremum;

/**
 * The stretch of the line that a picture shows.
 *
 * @param pieces where the chain can be
 * @param landmarks points that an even grid could miss, such as a narrow mode
 */
public record Window(double from, double to, List<Support> pieces, List<Double> landmarks) {
    /** Heavy tails are cut this many interquartile ranges out, or the bulk would be a sliver. */
    private static final double FENCE = 5;

    static final double MARGIN = 0.08;
    private static final int DIGITS = 4;
    private static final double LEAST_MASS = 1e-3;
    private static final int MOST_LANDMARKS = 40;

    /** Nothing is defined at an end of the support, so a grid stops short of it by this share of the window. */
    private static final double INSET = 1e-3;

    /** Around the mass of a law. */
    static Window over(Inspection law) {
        List<Inspection.Quantile> quantiles = law.quantiles();
        double lower = quantile(law, 0.25);
        double upper = quantile(law, 0.75);
        double from = Math.max(quantiles.get(0).x(), lower - FENCE * (upper - lower));
        double to = Math.min(quantiles.get(quantiles.size() - 1).x(), upper + FENCE * (upper - lower));
        List<Double> landmarks = new ArrayList<>();
        for (Inspection.Mode mode : law.modes()) {
            if (mode.mass() < LEAST_MASS) continue;
            from = Math.min(from, mode.x());
            to = Math.max(to, mode.x());
            landmarks.add(mode.x());
        }
        for (Inspection.Quantile quantile : quantiles) landmarks.add(quantile.x());
        landmarks.addAll(law.breaks());
        List<Double> chief = landmarks.subList(0, Math.min(MOST_LANDMARKS, landmarks.size()));
        return new Window(from, to, law.pieces(), chief).widened(MARGIN);
    }

    private static double quantile(Inspection law, double probability) {
        for (Inspection.Quantile quantile : law.quantiles()) {
            if (quantile.probability() >= probability) return quantile.x();
        }
        throw new IllegalStateException("no quantile at " + probability);
    }

    /** Longer by this share on each side, as far as the support goes. */
    Window widened(double share) {
        return between(from - share * (to - from), to + share * (to - from));
    }

    Window between(double lower, double upper) {
        return new Window(
                Math.max(Math.max(lower, -Double.MAX_VALUE), pieces.get(0).lower()),
                Math.min(
                        Math.min(upper, Double.MAX_VALUE),
                        pieces.get(pieces.size() - 1).upper()),
                pieces,
                landmarks);
    }

    /** Stretched to show a point, with some room beyond it. */
    Window including(double x) {
        double room = MARGIN / 2 * (Math.max(to, x) - Math.min(from, x));
        return between(x < from ? x - room : from, x > to ? x + room : to);
    }

    /** With a landmark at a peak, and stretched on both sides to show it, unless it is more than a window away. */
    Window marking(Supremum peak) {
        double x = peak.at();
        if (peak.kind() == Supremum.Kind.APPROACHED || !(x > from - (to - from) && x < to + (to - from))) return this;
        List<Double> more = new ArrayList<>(landmarks);
        more.add(x);
        return new Window(from, to, pieces, more).including(x).including(from + (to - x));
    }

    /** The same stretch of a circle, as part of the whole line of angles. */
    Window unwound() {
        return new Window(from, to, List.of(Support.LINE), landmarks);
    }

    boolean allows(double x) {
        return pieces.stream().anyMatch(piece -> piece.contains(x));
    }

    /** The point {@code index} of an even grid. A grid of twice the intervals has the very same points among its own. */
    double grid(int index, int intervals) {
        double share = (double) index / intervals;
        if (index == 0 && !allows(from)) share = INSET;
        if (index == intervals && !allows(to)) share = 1 - INSET;
        RoundingMode inward =
                index == 0 ? RoundingMode.CEILING : index == intervals ? RoundingMode.FLOOR : RoundingMode.HALF_EVEN;
        return round(from * (1 - share) + to * share, inward);
    }

    /** Values are computed at round states, so that they belong to the state as it is printed. */
    double round(double x, RoundingMode mode) {
        return BigDecimal.valueOf(x).setScale(decimals(), mode).doubleValue();
    }

    private int decimals() {
        return DIGITS - (int) Math.floor(Math.log10(to / 2 - from / 2));
    }

    /** An even grid and the landmarks, with a point in each gap of the support so that a line breaks there. */
    TreeSet<Double> seeds(int intervals) {
        TreeSet<Double> seeds = new TreeSet<>(landmarks);
        for (int i = 1; i < Math.min(MOST_LANDMARKS, pieces.size()); i++) {
            seeds.add(pieces.get(i - 1).upper() / 2 + pieces.get(i).lower() / 2);
        }
        seeds.removeIf(x -> x <= grid(0, intervals) || x >= grid(intervals, intervals));
        for (int i = 0; i <= intervals; i++) seeds.add(grid(i, intervals));
        return seeds;
    }

    public Axis axis(String label) {
        return Axis.linear(label).between(from, to);
    }

    /** Shows every digit of a state that {@link #round} gave. */
    public Ruler ruler() {
        return Ruler.unmarked(Math.max(DIGITS + 2, decimals() + 1 + (int) Math.floor(Math.log10(Math.max(-from, to)))));
    }
}
