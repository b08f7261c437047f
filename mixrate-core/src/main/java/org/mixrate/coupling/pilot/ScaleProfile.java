package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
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
    private static final double DEPTH = 300;

    /** The Hessian keeps four digits while its scaled pivots are above this. */
    private static final double LEAST_PIVOT = 1e-6;

    /** The points about a peak are halved so often, or until the density falls by less than the next figure between them. */
    private static final int MOST_HALVINGS = 8;

    private static final double RESOLVED = 0.5;

    /** A part of the profile competes with the top if it is lower by less than this. */
    private static final double RIVAL = 12;

    /** A walk has levelled off where only a prior is likely to give its slope. */
    private static final double LEVELLED = 8;

    /** A tail that the other scales would raise by less than this is left as it is. */
    private static final double MISLED = 2;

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

    /** Whether a walk ended because it found no conditional mode. */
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
        List<Marginal> higher =
                inner.points.stream().filter(this::isAboveTheWalk).toList();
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
        if (Double.isNaN(plateau)) plateau = ScalePlateau.length(density, this);
        return plateau;
    }

    /** The points that are lower than both their neighbours. */
    int[] dips() {
        return IntStream.range(1, points.size() - 1)
                .filter(i -> slope(i) < 0 && slope(i + 1) > 0)
                .toArray();
    }

    /** Adds points about every peak, since the scale of a thousand effects is known to 2%, and integrates over the other scales if any part competes with the top. */
    void refine() {
        if (refined) return;
        refined = true;
        plateau();
        resolvePeaks(this::at);
        NestedMarginal nested = new NestedMarginal(density, scale.coordinate(), held, spreads, this::laplace);
        int top = highest(0, points.size());
        int[] rivals = rivals(top);
        if (rivals.length == 0) return;
        nested.at(points.get(top).x()).ifPresent(summit -> {
            boolean close = Arrays.stream(rivals)
                    .anyMatch(i -> nested.at(points.get(i).x())
                            .filter(point -> point.logDensity() > summit.logDensity() - RIVAL)
                            .filter(point -> isPeak(i)
                                    || point.logDensity() - height(i) > summit.logDensity() - height(top) + MISLED)
                            .isPresent());
            if (close) correct(nested, top, summit);
        });
        lost |= hessiansLeft <= 0;
    }

    /** The highest other peaks, and on each side both ends of the part in which the walk has levelled off. */
    private int[] rivals(int top) {
        IntStream.Builder rivals = IntStream.builder();
        Statistics.descending(Vectors.of(points.size(), this::height))
                .filter(i -> i != top && isPeak(i))
                .limit(2)
                .forEach(rivals);
        for (int side : new int[] {-1, 1}) {
            int[] level = IntStream.range(1, points.size() - 1)
                    .filter(i -> side * (place(i) - place(top)) > 2
                            && Math.min(Math.abs(slope(i)), Math.abs(slope(i + 1))) < LEVELLED)
                    .toArray();
            if (level.length > 0) rivals.add(level[0]).add(level[level.length - 1]);
        }
        return rivals.build().distinct().toArray();
    }

    private boolean isPeak(int i) {
        return i > 0 && slope(i) > 0 && (i == points.size() - 1 || slope(i + 1) < 0);
    }

    /** Outward from the top, each point starts from the other scales of the one before. One that fails is raised as that was. */
    private void correct(NestedMarginal nested, int top, Marginal summit) {
        double first = summit.logDensity() - height(top);
        points.set(top, summit);
        for (int side = -1; side <= 1; side += 2) {
            double gain = first;
            for (int i = top + side; i >= 0 && i < points.size(); i += side) {
                Marginal rough = points.get(i).raised(gain);
                double[] start = rough.x().clone();
                double[] before = points.get(i - side).x();
                held.stream().filter(k -> k != scale.coordinate()).forEach(k -> start[k] = before[k]);
                Marginal point = rough.logDensity() < summit.logDensity() - DEPTH / 2
                        ? rough
                        : nested.at(start).orElse(rough);
                gain = point.logDensity() - height(i);
                points.set(i, point);
            }
        }
        resolvePeaks(nested::at);
    }

    private void resolvePeaks(Function<double[], Optional<Marginal>> marginal) {
        for (int round = 0; round < MOST_HALVINGS; round++) {
            for (int i = points.size() - 2; i > 0; i--) {
                double lower = Math.min(height(i - 1), height(i + 1));
                if (!isPeak(i) || height(i) < lower + RESOLVED) continue;
                halve(i + 1, marginal);
                halve(i--, marginal);
            }
        }
    }

    private void halve(int end, Function<double[], Optional<Marginal>> marginal) {
        double[] middle = Vectors.times(
                0.5, Vectors.plus(points.get(end - 1).x(), 1, points.get(end).x()));
        marginal.apply(middle).ifPresent(point -> points.add(end, point));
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
