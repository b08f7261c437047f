package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * The {@link Marginal} density of one log scale, over all the range in which it can be read. In a hierarchical model that
 * can have a mode or a plateau where the joint density has no peak, and which no chain enters.
 */
final class ScaleProfile {
    /** The profiles cover about so many coordinates in all, and at least two scales. */
    private static final int MOST_COORDINATES = 2048;

    /** In units of log scale: e⁴⁰ is past the precision of a double. */
    private static final double FARTHEST = 40;

    /** A walk ends this far below its highest point. The prior inv_gamma(10, 1) falls by as much up to a scale of 10⁶. */
    static final double DEPTH = 300;

    /** The Hessian keeps four digits while its scaled pivots are above this. */
    private static final double LEAST_PIVOT = 1e-6;

    /** A profile takes so many Hessians, and as many more as about a second pays for. */
    private static final int FEWEST_HESSIANS = 80;

    private static final double OPERATIONS = 6e8;

    final LogScale scale;

    /** In the order of their {@link #place}. */
    final List<Marginal> points = new ArrayList<>();

    private final PooledModel density;
    private final double[] spreads;

    /** The coordinates of all the scales. The others stay at the centre, since a joint mode would slide into their necks. */
    private final BitSet held = new BitSet();

    private double plateau = Double.NaN;

    private long hessiansLeft;
    private boolean refined;

    /** Whether a walk found no conditional mode, or the Hessians ran out. */
    private boolean lost;

    private ScaleProfile(PooledModel density, LogScale scale, double[] spreads) {
        this.density = density;
        this.scale = scale;
        this.spreads = spreads;
        hessiansLeft = (long) (FEWEST_HESSIANS + OPERATIONS / ((double) density.dimension() * (double) density.cost()));
    }

    /** Of these scales about this centre, without those that Laplace's method cannot read. */
    static List<ScaleProfile> of(
            PooledModel density, List<LogScale> scales, double[] centre, double[] spreads, Budget budget) {
        List<List<LogScale>> ways = scales.stream()
                .collect(Collectors.groupingBy(LogScale::coordinate, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .limit(Math.max(2, MOST_COORDINATES / centre.length))
                .toList();
        List<ScaleProfile> walked = ways.stream()
                .map(own -> new ScaleProfile(density, own.get(0), spreads))
                .toList();
        budget.workers().forEach(walked.size(), i -> {
            budget.checkpoint();
            walked.get(i).walkFrom(centre, scales);
        });
        List<ScaleProfile> all = new ArrayList<>(walked);
        for (int i = 0; i < ways.size(); i++) {
            if (ways.get(i).size() > 1) all.add(walked.get(i).reversed());
        }
        return all.stream().filter(profile -> profile.points.size() > 2).toList();
    }

    /** A plateau is sought at a profile's end, so a scale that may have one at either end has two. */
    private ScaleProfile reversed() {
        ScaleProfile other = new ScaleProfile(density, new LogScale(scale.coordinate(), -scale.unit()), spreads);
        other.points.addAll(points);
        Collections.reverse(other.points);
        other.lost = lost;
        other.hessiansLeft = hessiansLeft;
        other.held.or(held);
        return other;
    }

    private void walkFrom(double[] centre, List<LogScale> all) {
        for (LogScale other : all) held.set(other.coordinate());
        at(centre).ifPresent(start -> {
            points.add(start);
            walk(-1);
            Collections.reverse(points);
            walk(1);
            enterNeck(centre, all);
        });
    }

    /**
     * Student effects stay with their data as their scale shrinks, and the neck is another conditional mode. It passes through the
     * origin, so the walk starts again where the prior peaks there, and goes both ways.
     */
    private void enterNeck(double[] centre, List<LogScale> all) {
        double[] origin = new double[centre.length];
        for (LogScale other : all) origin[other.coordinate()] = centre[other.coordinate()];
        List<double[]> axis = IntStream.rangeClosed(0, (int) FARTHEST)
                .mapToObj(i -> scale.moved(origin, i))
                .toList();
        int peak = Statistics.largestNumber(density.at(Lanes.of(axis)).logDensity, 0, axis.size());
        if (peak == 0 || peak == axis.size() - 1) return;
        Optional<Marginal> neck = at(axis.get(peak)).filter(this::isAboveTheWalk);
        if (neck.isEmpty()) return;
        ScaleProfile inner = new ScaleProfile(density, scale, spreads);
        inner.held.or(held);
        inner.points.add(neck.get());
        inner.walk(-1);
        Collections.reverse(inner.points);
        inner.walk(1);
        int first = inner.points.indexOf(neck.get());
        while (first > 0 && isAboveTheWalk(inner.points.get(first - 1))) first--;
        List<Marginal> higher = inner.points.subList(first, inner.points.size()).stream()
                .filter(this::isAboveTheWalk)
                .toList();
        double from = place(higher.get(0).x()[scale.coordinate()]);
        points.removeIf(point -> place(point.x()[scale.coordinate()]) > from - 0.5);
        points.addAll(higher);
    }

    /** Whether a point is clearly higher than the walk's points on both sides of it. Past the walk's end, that is its last. */
    private boolean isAboveTheWalk(Marginal point) {
        int next = 1;
        while (next < points.size() - 1 && place(next) < place(point.x()[scale.coordinate()])) next++;
        return next < points.size() && point.logDensity() > Math.max(height(next - 1), height(next)) + 1;
    }

    private Optional<Marginal> at(double[] x) {
        return laplace(x).filter(ScaleProfile::hasDigits);
    }

    private Optional<Marginal> laplace(double[] x) {
        return Marginal.at(density, x, held, spreads, () -> hessiansLeft-- > 0);
    }

    private static boolean hasDigits(Marginal point) {
        return point.whole()
                && IntStream.range(0, point.x().length)
                        .allMatch(k -> point.factor().pivot(k) > LEAST_PIVOT);
    }

    /** From the last point, in steps of one unit, or of two where the slope is steady. */
    private void walk(int side) {
        double highest = points.get(points.size() - 1).logDensity();
        int before = points.size();
        for (double gone = 0; gone < FARTHEST; ) {
            double stride = points.size() > before + 2 && isSteadyAt(points.size() - 1) ? 2 : 1;
            Optional<Marginal> next =
                    laplace(scale.moved(points.get(points.size() - 1).x(), side * stride));
            lost |= next.isEmpty();
            if (next.filter(ScaleProfile::hasDigits).isEmpty()) return;
            points.add(next.get());
            highest = Math.max(highest, next.get().logDensity());
            if (next.get().logDensity() < highest - DEPTH) return;
            gone += stride;
        }
    }

    /** The logarithm of the scale, in the direction of its unit. */
    double place(double coordinate) {
        return coordinate / scale.unit();
    }

    double place(int point) {
        return place(points.get(point).x()[scale.coordinate()]);
    }

    double height(int point) {
        return points.get(point).logDensity();
    }

    /** For each unit of log scale, in the step that ends at this point. */
    double slope(int point) {
        return (height(point) - height(point - 1)) / (place(point) - place(point - 1));
    }

    boolean isSteadyAt(int point) {
        return Math.abs(slope(point) - slope(point - 1)) < HeavyTail.MARGIN;
    }

    /** Of the points from {@code from} to before {@code to}. */
    int highest(int from, int to) {
        return IntStream.range(from, to)
                .boxed()
                .max(Comparator.comparingDouble(this::height))
                .orElseThrow();
    }

    /** The {@link ScalePlateau#length}. It needs slopes to seven digits, so it is read before any correction. */
    double plateau() {
        if (Double.isNaN(plateau)) plateau = hessiansLeft > 0 ? ScalePlateau.length(density, this) : 0;
        return plateau;
    }

    /** The points that are lower than both their neighbours. */
    int[] dips() {
        return IntStream.range(1, points.size() - 1)
                .filter(i -> slope(i) < 0 && slope(i + 1) > 0)
                .toArray();
    }

    /** Makes its masses fit to compare, once. */
    void refine() {
        if (refined) return;
        refined = true;
        plateau();
        NestedMarginal nested = new NestedMarginal(density, scale.coordinate(), held, spreads, this::laplace);
        new ProfileRefinement(this, nested).run(this::at);
        lost |= hessiansLeft <= 0;
    }

    /** The integral between two points, over the density at {@code unit}. Its logarithm is taken to be linear in each step. */
    double mass(int from, int to, int unit) {
        double mass = 0;
        for (int i = from + 1; i <= to; i++) {
            double gap = Math.abs(height(i) - height(i - 1));
            double top = Math.exp(Math.max(height(i), height(i - 1)) - height(unit));
            mass += top * (place(i) - place(i - 1)) * (gap == 0 ? 1 : -Math.expm1(-gap) / gap);
        }
        return mass;
    }

    /** The coordinates for which Laplace's method fails there. At a kink the density is far narrower than its Hessian says. */
    long kinks(int index) {
        Marginal point = points.get(index);
        double top = density.at(Lanes.single(point.x())).logDensity[0];
        double[] heights = density.at(Lanes.of(point.flanks(point.widened(spreads)))).logDensity;
        return IntStream.range(0, heights.length)
                .filter(i -> !(heights[i] > top - Marginal.OFF_RIDGE))
                .map(i -> i / Marginal.FLANKS)
                .distinct()
                .count();
    }

    /** Whether the walks went as far as the digits allow, and Laplace's method holds at the top. */
    boolean isComplete() {
        return !lost && kinks(highest(0, points.size())) == 0;
    }
}
