package org.mixrate.line.survey;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.Rounding;
import org.mixrate.math.Vectors;

/**
 * What is known of a target before any chain runs on it. Its pieces are the intervals on which the density is positive.
 * Its breaks are the points inside them where the density is not smooth, and its walls are the breaks and the finite
 * ends of the pieces. Immutable.
 */
public final class Survey {
    /**
     * A target is refused if rounding changes its density by a larger share than this. It is a margin chosen by
     * judgement.
     */
    private static final double MOST_NOISE = 1e-3;

    /** A target is refused if its central 99.8% spans fewer doubles than this. It is a margin chosen by judgement. */
    private static final double FEWEST_DOUBLES = 1e3;

    private final Target target;
    private final List<Support> pieces;
    private final double[] breaks;
    private final double[] modes;
    private final Breakpoints marks;
    private final double[] walls;
    private final Kinks kinks;
    private final LogDensityTable outline;
    private final List<Optional<TailSlope>> tails = new ArrayList<>();
    private final double noise;
    private final PiecewiseLaw law;
    private final double logNormaliser;

    /** Surveys a target; refuses one that cannot be integrated or is NaN inside its support. */
    public Survey(Target target) {
        this.target = target;
        Target.Evaluator evaluator = target.evaluator();
        MassSearch search = new MassSearch(target, evaluator);
        pieces = List.copyOf(search.pieces());
        breaks = search.breaks();
        DoubleList finite = new DoubleList().addAll(breaks);
        for (Support piece : pieces) {
            if (Double.isFinite(piece.lower())) finite.add(piece.lower());
            if (Double.isFinite(piece.upper())) finite.add(piece.upper());
        }
        walls = finite.toSortedSet();
        modes = search.modes();
        LogDensityTable samples = search.samples();
        double leftDecay = decayToward(samples, hull().lower(), 1);
        double rightDecay = decayToward(samples, hull().upper(), -1);
        SampleThinning thinned = new SampleThinning(evaluator, samples);
        for (Support piece : pieces) thinned.add(piece, search.anchors());
        marks = new Breakpoints(thinned.marks.toSortedSet(), walls);
        kinks = Kinks.of(target, breaks, marks);
        outline = new LogDensityTable(evaluator, thinned.points.toSortedSet());
        tails.add(tail(hull().lower(), modes[0], -1, leftDecay));
        tails.add(tail(hull().upper(), modes[modes.length - 1], 1, rightDecay));
        int heaviest = search.heaviest();
        noise = measureNoise(evaluator, samples, heaviest);
        double logUnit = samples.logMass(heaviest);
        law = integrate(evaluator, samples, logUnit);
        logNormaliser = logUnit + Math.log(law.total);
        requireResolvable(samples.x[heaviest]);
    }

    private static double decayToward(LogDensityTable samples, double end, int inward) {
        return Integrability.decay(samples, end, inward > 0 ? samples.above(end) : samples.below(end), inward);
    }

    private Optional<TailSlope> tail(double end, double origin, int direction, double decay) {
        return Double.isFinite(end) ? Optional.empty() : Optional.of(new TailSlope(origin, direction, decay, outline));
    }

    /** Rounding inside the formula shows in third differences over a spacing too fine for anything else. */
    private static double measureNoise(Target.Evaluator evaluator, LogDensityTable samples, int at) {
        double width = samples.x[Math.min(at + 1, samples.size() - 1)] - samples.x[Math.max(at - 1, 0)];
        double spacing = Math.max(Math.scalb(1.0, Math.getExponent(width) - 20), Math.ulp(samples.x[at]) * 2);
        double[] x = new double[24];
        for (int j = 0; j < x.length; j++) x[j] = samples.x[at] + (j + 1) * 3 * spacing;
        double[] value = new LogDensityTable(evaluator, x).value;
        double largest = 0;
        for (int j = 3; j < x.length; j++) {
            double third = Math.abs(value[j] - value[j - 3] - 3 * (value[j - 1] - value[j - 2]));
            if (third > largest && Double.isFinite(third)) largest = third;
        }
        return largest / 4 + Math.ulp(samples.value[at]);
    }

    private PiecewiseLaw integrate(Target.Evaluator evaluator, LogDensityTable samples, double logUnit) {
        Map<Integer, PowerLaw> slivers = slivers(samples);
        List<PowerLaw> poles =
                slivers.values().stream().filter(sliver -> sliver.power() < 1).toList();
        MassQuadrature quadrature = new MassQuadrature(evaluator, logUnit, 4 * noise, poles);
        for (int i = 0; i + 1 < outline.size(); i++) {
            double from = outline.x[i];
            double to = outline.x[i + 1];
            PowerLaw sliver = slivers.get(i);
            if (sliver != null) {
                quadrature.addSliver(sliver, finite(outline.value[sliver.wall() == from ? i + 1 : i]));
            } else if (contains(from / 2 + to / 2)) {
                double highest = Math.max(finite(outline.value[i]), finite(outline.value[i + 1]));
                int last = samples.below(to);
                for (int j = samples.above(from); j <= last; j++) highest = Math.max(highest, finite(samples.value[j]));
                if (highest + Math.log(to - from) > logUnit - MassQuadrature.DEPTH - momentBonus(from, to)) {
                    quadrature.add(from, to);
                }
            }
        }
        return quadrature.law();
    }

    /** The cells of the outline that touch a wall and hold no sample, by their index. */
    private Map<Integer, PowerLaw> slivers(LogDensityTable samples) {
        Map<Integer, PowerLaw> slivers = new TreeMap<>();
        for (int i = 0; i + 1 < outline.size(); i++) {
            double from = outline.x[i];
            double to = outline.x[i + 1];
            if (!contains(from / 2 + to / 2) || samples.above(from) <= samples.below(to)) continue;
            if (isWall(from)) slivers.put(i, new PowerLaw(from, to, decayToward(samples, from, 1)));
            else if (isWall(to)) slivers.put(i, new PowerLaw(to, from, decayToward(samples, to, -1)));
        }
        return slivers;
    }

    /** A power-law tail that holds no mass to speak of can still hold variance. */
    private double momentBonus(double from, double to) {
        double nearest = Math.max(modes[modes.length - 1] - modes[0], markSpacing(modes[0]));
        return 2 * Math.log1p(Math.max(0, Math.max(to - modes[modes.length - 1], modes[0] - from)) / nearest);
    }

    private static double finite(double value) {
        return Double.isFinite(value) ? value : Double.NEGATIVE_INFINITY;
    }

    public boolean isWall(double x) {
        return Arrays.binarySearch(walls, x) >= 0;
    }

    public boolean isBreak(double x) {
        return Arrays.binarySearch(breaks, x + 0.0) >= 0;
    }

    private void requireResolvable(double heaviest) {
        double median = law.parts().isEmpty() ? modes[0] : law.quantile(0.5);
        if (noise > MOST_NOISE) {
            throw new InputException("rounding blurs the log density by " + Numbers.text(noise, 1) + " near x = "
                    + Numbers.text(heaviest, 12)
                    + "; unless it has a pole there, drop large constants, or write it in terms of x minus its centre");
        }
        if (law.parts().isEmpty()
                || !(law.quantile(PiecewiseLaw.BULK_TO) - law.quantile(PiecewiseLaw.BULK_FROM)
                        > FEWEST_DOUBLES * Math.ulp(median))) {
            throw MassSearch.tooNarrow(median);
        }
    }

    public Target target() {
        return target;
    }

    /** The intervals on which the density is positive, ascending. */
    public List<Support> pieces() {
        return pieces;
    }

    /** The smallest interval that holds all pieces. */
    public Support hull() {
        return new Support(pieces.get(0).lower(), pieces.get(pieces.size() - 1).upper());
    }

    public boolean contains(double x) {
        for (Support piece : pieces) {
            if (piece.contains(x)) return true;
        }
        return false;
    }

    /** The point itself, or on the circle the same angle between −π and π. Refuses one where the density is zero. */
    public double state(double x) {
        Support support = target.support();
        double inset = support.circular() ? Rounding.SEAM : 0;
        double state = Math.max(support.lower() + inset, Math.min(support.upper() - inset, support.wrap(x)));
        if (contains(state)) return state;
        String where = pieces.stream().map(Support::toString).collect(Collectors.joining(" and "));
        throw new InputException(
                "x = " + Numbers.text(x) + " is outside the support; choose a point strictly inside " + where);
    }

    /** {@link #state} for each point. */
    public double[] states(double[] x) {
        return Vectors.map(x, this::state);
    }

    /** The points inside the pieces where the log density may not be smooth, ascending. */
    public double[] breaks() {
        return breaks.clone();
    }

    /** The breaks that are mere kinks, if they are many. */
    public Kinks kinks() {
        return kinks;
    }

    /** The local maxima, ascending; at least one. */
    public double[] modes() {
        return modes.clone();
    }

    /** Ascending points between which the log density has no feature of its own, out to the range of a double. */
    public double[] marks() {
        return marks.x.clone();
    }

    /** The spacing of the marks around x: the scale on which the density changes there. */
    public double markSpacing(double x) {
        return marks.spacing(x);
    }

    /** The breaks and the finite ends of the pieces, ascending. */
    public double[] walls() {
        return walls.clone();
    }

    /** The tail on the right (+1) or the left (−1), if the support is unbounded there. */
    public Optional<TailSlope> tail(int direction) {
        return tails.get(direction < 0 ? 0 : 1);
    }

    /** Whether |x| to this power has a finite mean under the target. */
    public boolean hasMoment(int power) {
        return tails.stream().flatMap(Optional::stream).allMatch(tail -> tail.hasMoment(power));
    }

    /** The target, normalised. */
    public PiecewiseLaw law() {
        return law;
    }

    /** The log of the integral of the density as given. */
    public double logNormaliser() {
        return logNormaliser;
    }

    /** The size of the rounding errors in the log density, where the mass is. */
    public double noise() {
        return noise;
    }

    /** Whether the target has no formula to read. */
    public boolean isBlackBox() {
        return target.landmarks().isEmpty();
    }

    /** Whether the log density may oscillate in its tails. */
    public boolean mayRipple() {
        return isBlackBox() || target.landmarks().orElseThrow().periodic();
    }

    /** Whether {@link #breaks} has them all; if not, it has all between its first and its last. */
    public boolean knowsAllBreaks() {
        return isBlackBox() || target.landmarks().orElseThrow().complete();
    }
}
