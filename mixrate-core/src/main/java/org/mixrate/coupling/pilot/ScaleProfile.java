package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.mixrate.chain.States;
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

    /** Below this depth from the top a walk takes longer steps. The prior inv_gamma(10, 1) falls by as much up to a scale of 10⁶. */
    static final double DEPTH = 300;

    /** A walk ends this far below the top, where rounding would hide that it levels off. */
    private static final double BOTTOM = 1e9;

    /** The Hessian keeps four digits while its scaled pivots are above this. */
    private static final double LEAST_PIVOT = 1e-6;

    /** A coordinate's rounding does not show in the slope while its width is above this share of its size. */
    private static final double LEAST_WIDTH = 1e-10;

    /** A profile takes so many Hessians, and as many more as about a second pays for. */
    private static final int FEWEST_HESSIANS = 80;

    private static final double OPERATIONS = 6e8;

    /** An error of its slope counts if it is so many standard errors beyond one that moves the peak by so many standard deviations. */
    private static final double ERRORS = 3;

    private static final double MISPLACED = 2;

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

    /** Gives a further point like those that it has. */
    private Function<double[], Optional<Marginal>> marginal = this::at;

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
            PooledModel density, Map<LogScale, Neck> necks, double[] centre, double[] spreads, Budget budget) {
        Set<LogScale> scales = necks.keySet();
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
            List<Neck> own = ways.get(i).stream().map(necks::get).toList();
            walked.get(i).walkFrom(centre, scales, own);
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

    private void walkFrom(double[] centre, Set<LogScale> scales, List<Neck> necks) {
        for (LogScale other : scales) held.set(other.coordinate());
        at(centre).ifPresent(start -> {
            walkFrom(start);
            for (Neck neck : necks) neck.inside().ifPresent(this::enterNeck);
        });
    }

    private void walkFrom(Marginal start) {
        points.add(start);
        walk(-1);
        Collections.reverse(points);
        walk(1);
    }

    /**
     * Student effects stay with their data as their scale shrinks, and the {@link Neck} is another conditional mode. So the walk
     * starts again inside it, and goes both ways. Its points replace the first walk's where they are higher.
     */
    private void enterNeck(double[] inside) {
        Optional<Marginal> neck = at(inside).filter(this::isAboveTheWalk);
        if (neck.isEmpty()) return;
        ScaleProfile inner = new ScaleProfile(density, scale, spreads);
        inner.held.or(held);
        inner.walkFrom(neck.get());
        int first = inner.points.indexOf(neck.get());
        int last = first;
        while (first > 0 && isAboveTheWalk(inner.points.get(first - 1))) first--;
        while (last < inner.points.size() - 1 && isAboveTheWalk(inner.points.get(last + 1))) last++;
        // Past the neck's peak its prior falls, and the first walk is lower still.
        boolean upward = place(inside[scale.coordinate()]) > place(highest(0, points.size()));
        double from = upward ? inner.place(first) - 0.5 : Double.NEGATIVE_INFINITY;
        double to = upward ? Double.POSITIVE_INFINITY : inner.place(last) + 0.5;
        points.removeIf(point -> place(point) > from && place(point) < to);
        points.addAll(upward ? points.size() : 0, inner.points.subList(first, last + 1));
    }

    /** Whether a point is clearly higher than the walk's points on both sides of it. Past the walk's end, that is its last. */
    private boolean isAboveTheWalk(Marginal point) {
        int next = stepAt(place(point));
        return next < points.size() && point.logDensity() > Math.max(height(next - 1), height(next)) + 1;
    }

    private Optional<Marginal> at(double[] x) {
        return laplace(x).filter(this::hasDigits);
    }

    private Optional<Marginal> laplace(double[] x) {
        return Marginal.at(density, x, held, spreads, () -> hessiansLeft-- > 0);
    }

    private boolean hasDigits(Marginal point) {
        List<String> labels = density.model().labels();
        List<String> names = density.model().coordinates();
        return point.whole()
                && IntStream.range(0, point.x().length).allMatch(k -> {
                    // The exponential of a transformed coordinate rounds it as if its size were at least 1.
                    double size = Math.max(Math.abs(point.x()[k]), labels.get(k).equals(names.get(k)) ? 0 : 1);
                    return point.factor().pivot(k) > LEAST_PIVOT
                            && (point.units()[k] == 0 || point.units()[k] > LEAST_WIDTH * size);
                });
    }

    /**
     * From the last point, in steps of one unit, or of two where the slope is steady or the walk is deep. Where it is both, a step
     * doubles for as long as it keeps that slope.
     */
    private void walk(int side) {
        double highest = height(points.size() - 1);
        int before = points.size();
        double stride = 0;
        for (double gone = 0; gone < Neck.DEEPEST; gone += stride) {
            int last = points.size() - 1;
            double fall = highest - height(last);
            if (fall > BOTTOM) return;
            boolean steady = last > before + 1 && isSteadyAt(last);
            if (steady && fall > DEPTH && side * slope(last) < -1 && leap(side * 2 * stride)) {
                stride *= 2;
                continue;
            }
            stride = steady || fall > DEPTH ? 2 : 1;
            Optional<Marginal> next = laplace(scale.moved(points.get(last).x(), side * stride));
            lost |= next.isEmpty() && fall < DEPTH;
            if (next.filter(this::hasDigits).isEmpty()) return;
            points.add(next.get());
            highest = Math.max(highest, next.get().logDensity());
        }
    }

    /** Adds the point so far on, if the slope holds up to there. */
    private boolean leap(double distance) {
        Optional<Marginal> far = at(scale.moved(points.get(points.size() - 1).x(), distance));
        if (far.isEmpty()) return false;
        points.add(far.get());
        if (isSteadyAt(points.size() - 1)) return true;
        points.remove(points.size() - 1);
        return false;
    }

    /** The logarithm of the scale, in the direction of its unit. */
    double place(double coordinate) {
        return coordinate / scale.unit();
    }

    double place(int point) {
        return place(points.get(point));
    }

    private double place(Marginal point) {
        return place(point.x()[scale.coordinate()]);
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

    /** The {@link ScalePlateau#length}. It is read before any correction moves the other scales. */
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
        if (new ProfileRefinement(this, nested).run(this::at)) marginal = nested::at;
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

    /**
     * Whether it has the slope that some draws show, for the marginal's slope is the conditional mean of the density's. Laplace's
     * method fails that by far where effects multiply each other, as in item response.
     */
    boolean isBorneOutBy(States draws) {
        refine();
        int k = scale.coordinate();
        double[] errors = Vectors.of(draws.x[k].length, i -> {
            double place = place(draws.x[k][i]);
            return slope(stepAt(place)) - scale.unit() * draws.gradient[k][i];
        });
        double spread = Math.sqrt(Statistics.variance(draws.x[k])) / Math.abs(scale.unit());
        return spread * (Math.abs(Statistics.mean(errors)) - ERRORS * Statistics.standardError(errors)) < MISPLACED;
    }

    /** Whether it has stepped over a narrow mode of the density, or has passed below that on another ridge. */
    boolean misses(double[] mode) {
        refine();
        hessiansLeft = Math.max(hessiansLeft, FEWEST_HESSIANS);
        return marginal.apply(mode).filter(this::isAboveTheWalk).isPresent();
    }

    /** The point that ends the step which holds this place, or the nearest step. */
    private int stepAt(double place) {
        int next = 1;
        while (next < points.size() - 1 && place(next) < place) next++;
        return next;
    }
}
