package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.coupling.pilot.LogScale;
import org.mixrate.coupling.pilot.Marginal;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * The tail indices of functions that grow exponentially with a coordinate, as a scale does with its logarithm, from that
 * coordinate's {@link Marginal}. In a non-centred model the other coordinates then narrow or widen exponentially too,
 * which no search on spheres can follow. A function can so grow without depending on the scale at all: under a flat prior
 * the population mean has the conditional variance τ² / J, and hence the tail index of τ.
 */
final class ScaleScan {
    /** The scans cover about so many coordinates in all, and at least four scales. */
    private static final int MOST_COORDINATES = 2048;

    /** So many scales that are not among the functions are sought in the density. */
    private static final int MOST_HIDDEN = 4;

    /** Each step multiplies the scale by e², up to e¹⁴; its square then leaves the Hessian four digits. */
    private static final double STRIDE = 2;

    private static final int STEPS = 7;

    /** An integral takes so many points in each step. */
    private static final int PARTS = 16;

    /** An index that rises by more than this in the last step belongs to no power, as under a lognormal prior. */
    private static final double RISING = 2 * MissingMoment.MARGIN;

    /** The effects' widths are read where the marginal times the scale's square, in units of its median, is above this. */
    private static final double WEIGHTY = 0.1;

    /** The points of a path that give an index and the one before it. */
    private static final int LAST_POINTS = 4;

    /** The functions are read at the flanks of so many coordinates at once, which bounds the memory. */
    private static final int FLANKED_AT_ONCE = 16;

    /** Steady exponential growth is evidence of its own, so such a function counts as unbounded this many times sooner. */
    private static final double SOONER = 1e3;

    /** The log of a Pareto variable with the index α has the sd 1 / α. A log scale with less than this is taken to be light. */
    private static final double LEAST_SPREAD = 0.25;

    /** For each function, the least index of a power. */
    final double[] indices;

    /** For each function, the least index at the end of a scan, whether or not it had settled. */
    final double[] unsettled;

    /** For each function whose size or width grows with a scale, the part of E(f − centre)² that comes from sizes beyond those seen. */
    final double[] unseenVariances;

    /** For each function, whether it grows with a coordinate for whose whole scan there was no room. */
    final boolean[] skipped;

    /** With the functions that grow exponentially that way. */
    private record Scale(LogScale axis, List<Integer> growing) {}

    /** What one scan found of the {@link #indices} and the {@link #unsettled} ones, and whether its Hessians were whole. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Found(double[] indices, double[] unsettled, double[] unseenVariances, boolean whole) {}

    /** {@code priority} orders the functions, the most suspect first. */
    ScaleScan(
            PooledModel density,
            StateFunctions functions,
            List<Integer> priority,
            Reference reference,
            double[] seen,
            Budget budget) {
        indices = TailIndex.none(functions.count());
        unsettled = indices.clone();
        unseenVariances = new double[indices.length];
        skipped = new boolean[indices.length];
        double[] centre = reference.spheres().centre();
        List<Scale> scales = scales(functions, centre, priority);
        // At their medians the effects of a funnel may all be 0, where its scale does not show.
        scales.addAll(hidden(density, Lanes.column(functions.draws, 0), reference.moments().sd, scales));
        int count = Math.min(scales.size(), Math.max(4, MOST_COORDINATES / centre.length));
        Found[] found = new Found[count];
        budget.workers()
                .forEach(
                        count,
                        i -> found[i] =
                                scan(density, functions, scales.get(i), centre, reference.moments().sd, seen, budget));
        for (Found own : found) {
            TailIndex.lower(indices, own.indices);
            TailIndex.lower(unsettled, own.unsettled);
            Arrays.setAll(unseenVariances, j -> Math.max(unseenVariances[j], own.unseenVariances[j]));
        }
        for (int i = 0; i < scales.size(); i++) {
            if (i < count && found[i].whole) continue;
            for (int j : scales.get(i).growing) skipped[j] = true;
        }
    }

    private static List<Scale> scales(StateFunctions functions, double[] centre, List<Integer> priority) {
        List<Scale> scales = new ArrayList<>();
        for (int side : new int[] {-1, 1}) {
            functions.alongAxes(centre, Statistics.less(centre, -2 * side * LogScale.REACH), (far, k) -> {
                List<Integer> large = priority.stream()
                        .filter(j -> functions.outlying(j, far[j]) > Math.exp(LogScale.EXPONENTIAL))
                        .toList();
                if (large.isEmpty()) return;
                double[][] near =
                        functions.valuesAt(Lanes.single(Lanes.with(centre, k, centre[k] + side * LogScale.REACH)));
                List<Integer> growing = new ArrayList<>();
                double slowest = Double.POSITIVE_INFINITY;
                for (int j : large) {
                    double growth = Math.log(functions.outlying(j, far[j]) / functions.outlying(j, near[j][0]));
                    if (!(growth > LogScale.EXPONENTIAL && Double.isFinite(growth))) continue;
                    growing.add(j);
                    slowest = Math.min(slowest, growth / LogScale.REACH);
                }
                if (!growing.isEmpty()) scales.add(new Scale(new LogScale(k, side / slowest), growing));
            });
        }
        int[] ranks = new int[priority.size()];
        for (int rank = 0; rank < ranks.length; rank++) ranks[priority.get(rank)] = rank;
        scales.sort(Comparator.comparingInt(scale -> ranks[scale.growing.get(0)]));
        return scales;
    }

    /** A scale need not be among the functions, and a function may grow in one direction of it and the density in the other. */
    private static List<Scale> hidden(PooledModel density, double[] draw, double[] spreads, List<Scale> known) {
        return LogScale.inDensity(
                        density,
                        draw,
                        spreads,
                        MOST_HIDDEN,
                        axis -> spreads[axis.coordinate()] > LEAST_SPREAD * Math.abs(axis.unit())
                                && known.stream().map(Scale::axis).noneMatch(axis::runsWith))
                .stream()
                .flatMap(axis -> Stream.of(axis, new LogScale(axis.coordinate(), -axis.unit())))
                .distinct()
                .filter(axis -> known.stream().map(Scale::axis).noneMatch(axis::runsWith))
                .map(axis -> new Scale(axis, List.of()))
                .toList();
    }

    private static Found scan(
            PooledModel density,
            StateFunctions functions,
            Scale scale,
            double[] centre,
            double[] spreads,
            double[] seen,
            Budget budget) {
        List<Marginal> path = new ArrayList<>();
        double[] x = centre;
        boolean light = false;
        while (path.size() < STEPS && !light) {
            budget.checkpoint();
            Optional<Marginal> next =
                    Marginal.at(density, scale.axis.moved(x, STRIDE), scale.axis.coordinate(), spreads);
            if (next.isEmpty()) break;
            path.add(next.get());
            x = next.get().x();
            light = next.get().logDensity() < path.get(0).logDensity() - TailIndex.UNDERFLOW;
        }
        Found found = new Found(
                TailIndex.none(functions.count()),
                TailIndex.none(functions.count()),
                new double[functions.count()],
                path.stream().allMatch(Marginal::whole));
        if (path.isEmpty()) return found;
        double[][] modes = Lanes.of(path.stream().map(Marginal::x).toList());
        double[][] sizes = functions.sizes(functions.valuesAt(modes));
        for (int j : scale.growing) read(path, sizes[j], functions.scales[j], false, found, j);
        int k = scale.axis.coordinate();
        Marginal.at(density, centre, k, spreads).ifPresent(middle -> {
            // The whole mass is taken to be that of a normal law with the draws' spread.
            double logWhole =
                    middle.logDensity() + Math.log(Math.sqrt(2 * Math.PI) * spreads[k] / Math.abs(scale.axis.unit()));
            for (int j : scale.growing)
                found.unseenVariances[j] = unseenVariance(path, sizes[j], size -> size > seen[j] ? 1 : 0, logWhole);
            List<Marginal> heavy = path.subList(0, weighty(path, logWhole));
            if (heavy.size() < 2) return;
            double[][] widths = widths(functions, heavy, spreads);
            Arrays.setAll(
                    found.unseenVariances,
                    j -> found.unseenVariances[j]
                            + unseenVariance(heavy, widths[j], width -> normalShare(seen[j] / width), logWhole));
        });
        if (light || path.size() < LAST_POINTS) return found;
        List<Marginal> end = path.subList(path.size() - LAST_POINTS, path.size());
        double[][] widths = widths(functions, end, spreads);
        for (int j = 0; j < sizes.length; j++) {
            read(path, sizes[j], functions.scales[j] / SOONER, true, found, j);
            read(path, widths[j], functions.scales[j] / SOONER, true, found, j);
        }
        return found;
    }

    /** The number of first points up to one past the last that is {@link #WEIGHTY}. */
    private static int weighty(List<Marginal> path, double logWhole) {
        int count = path.size();
        while (count > 0 && path.get(count - 1).logDensity() - logWhole + 2 * STRIDE * count < Math.log(WEIGHTY))
            count--;
        return count == 0 ? 0 : Math.min(path.size(), count + 1);
    }

    /** Of a normal law's variance, the share from beyond so many standard deviations. */
    private static double normalShare(double k) {
        return 2 * (k * Math.exp(-k * k / 2) / Math.sqrt(2 * Math.PI) + Statistics.normalBelow(-k));
    }

    /** The logs of the marginal and of the size are taken to be linear in each step, which is too low for a concave tail. */
    private static double unseenVariance(
            List<Marginal> path, double[] sizes, DoubleUnaryOperator unseenShare, double logWhole) {
        double sum = 0;
        for (int i = 1; i < path.size(); i++) {
            for (int part = 0; part < PARTS; part++) {
                double t = (part + 0.5) / PARTS;
                double size = Math.pow(sizes[i - 1], 1 - t) * Math.pow(sizes[i], t);
                double height =
                        (1 - t) * path.get(i - 1).logDensity() + t * path.get(i).logDensity();
                if (size > 0 && Double.isFinite(size))
                    sum += unseenShare.applyAsDouble(size)
                            * Math.exp(height - logWhole + 2 * Math.log(size))
                            * STRIDE
                            / PARTS;
            }
        }
        return sum;
    }

    /** Lowers what was {@code found} of function j by its sizes at the last points of a path. */
    private static void read(
            List<Marginal> path, double[] sizes, double unit, boolean onlyIfSteady, Found found, int j) {
        // The scale itself serves as the distance, so that the marginal is the mass for each unit of its logarithm.
        TailIndex tail = new TailIndex(unit, path.get(0).logDensity());
        double before = Double.POSITIVE_INFINITY;
        for (int i = 0; i < sizes.length; i++) {
            before = tail.index();
            tail.add(
                    Math.exp(STRIDE * i),
                    path.get(path.size() - sizes.length + i).logDensity(),
                    sizes[i]);
        }
        if (onlyIfSteady && !tail.growsSteadily()) return;
        found.unsettled[j] = Math.min(found.unsettled[j], tail.index());
        if (tail.index() < before + RISING) found.indices[j] = Math.min(found.indices[j], tail.index());
    }

    /**
     * The most that each function changes between a conditional mode and its flanks, as {@code [function][point]}. A flank
     * counts only if it stays on the ridge at all the points.
     */
    private static double[][] widths(StateFunctions functions, List<Marginal> points, double[] spreads) {
        double[][] widths = new double[functions.count()][points.size()];
        int[] widened = points.get(points.size() - 1).widened(spreads);
        for (int first = 0; first < widened.length; first += FLANKED_AT_ONCE) {
            int[] some = Arrays.copyOfRange(widened, first, Math.min(widened.length, first + FLANKED_AT_ONCE));
            int count = Marginal.FLANKS * some.length;
            List<StateFunctions.Values> values = new ArrayList<>();
            for (Marginal point : points) {
                List<double[]> x = new ArrayList<>(point.flanks(some));
                x.add(point.x());
                values.add(functions.at(Lanes.of(x)));
            }
            int[] onRidge = IntStream.range(0, count)
                    .filter(n -> values.stream()
                            .allMatch(at -> at.logDensity()[n] > at.logDensity()[count] - Marginal.OFF_RIDGE))
                    .toArray();
            for (int i = 0; i < points.size(); i++) {
                double[][] rows = values.get(i).rows();
                for (int j = 0; j < rows.length; j++) {
                    for (int n : onRidge) widths[j][i] = Math.max(widths[j][i], Math.abs(rows[j][n] - rows[j][count]));
                }
            }
        }
        return widths;
    }
}
