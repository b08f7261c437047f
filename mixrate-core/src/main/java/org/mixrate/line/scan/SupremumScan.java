package org.mixrate.line.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Vectors;
import org.mixrate.result.Interval;
import org.mixrate.result.Supremum.Kind;

/**
 * Finds the suprema of functions of the one-step law over the whole support. It samples a mesh and every {@link
 * LimitSequence}, adds samples wherever a maximum could lie between two, and extrapolates each sequence.
 */
public final class SupremumScan {

    /**
     * A W that levels off below this near a wall needs no special shape of the weight there. It is a margin chosen by
     * judgement.
     */
    private static final double MODERATE = 3;

    private static final int MOST_ROUNDS = 40;
    /** In branches of one-step laws. A supremum that needs more is reported as unsettled. */
    private static final int MOST_WORK = 600_000;

    private static final int MOST_BRANCHES_PER_POINT = 500;
    /** A sequence ends at this error at the latest, well before its values count as not computed. */
    private static final double MOST_NOISE = Accuracy.UNRESOLVED / 4;

    private static final int CHUNK = 256;
    private static final int RUNGS_AT_ONCE = 10;

    private final Function<double[], List<ScanValue>> probe;
    private final double tolerance;
    private final boolean periodic;
    private final ScanPoints points;
    private final List<IntervalValues> intervals = new ArrayList<>();

    /** Among many kinks each interval has few points, so those of all are read ahead, in full batches. */
    private final Map<Double, ScanValue> readAhead = new HashMap<>();

    private final boolean amongKinks;
    private long work;

    /**
     * Samples each cell of the mesh from {@code phase} of the spacing on; suprema are sought to {@code tolerance}. The
     * {@code period} is that of the tails, or 0 if none is known.
     */
    public SupremumScan(
            ScanLayout layout,
            double[] mesh,
            double phase,
            double period,
            Function<double[], List<ScanValue>> probe,
            double tolerance) {

        this.probe = probe;
        periodic = period > 0;
        this.tolerance = tolerance;
        points = new ScanPoints(layout, mesh, phase, period);
        amongKinks = !layout.walls().kinks.isEmpty();
        // The first samples grow in number with the kinks, and do not count against the work.
        if (amongKinks) work -= readAhead(points.first(layout.scanIntervals));
        for (ScanInterval interval : layout.scanIntervals) {
            IntervalValues samples = new IntervalValues(interval);
            intervals.add(samples);
            sampleUntilFailure(samples, points.within(interval));
        }
        double windowError = 0;
        for (IntervalValues samples : intervals) {
            for (int i = 0; i < samples.x.length; i++) {
                ScanValue reading = samples.reading(i);
                if (points.isInBulk(reading.x) && !hasFailed(reading))
                    windowError = Math.max(windowError, reading.error);
            }
        }
        boolean open = firstFailure() != null;
        for (IntervalValues samples : intervals) {
            for (int side = 0; side < samples.reliableRungs.length && !(open && work > MOST_WORK / 10); side++)
                sampleToward(samples, side, Math.min(Math.max(tolerance, 4 * windowError), MOST_NOISE));
        }
    }

    /** Stops at a failure, and returns the work done. */
    private long readAhead(double[] x) {
        long spent = 0;
        boolean failed = false;
        for (int done = 0; done < x.length && !failed; done += CHUNK) {
            for (ScanValue reading : probe.apply(Arrays.copyOfRange(x, done, Math.min(done + CHUNK, x.length)))) {
                readAhead.put(reading.x, reading);
                spent += reading.work;
                failed |= hasFailed(reading);
            }
        }
        return spent;
    }

    private void sample(IntervalValues samples, double[] x) {
        List<ScanValue> readings = DoubleStream.of(x).allMatch(readAhead::containsKey)
                ? DoubleStream.of(x).mapToObj(readAhead::get).toList()
                : probe.apply(x);
        for (ScanValue reading : readings) work += reading.work;
        samples.add(readings);
    }

    private static boolean hasFailed(ScanValue reading) {
        return !(reading.error <= Accuracy.UNRESOLVED * Math.max(1, reading.values[0]));
    }

    /** A law that cannot be computed costs the most time, and one is enough to leave the supremum unsettled. */
    private void sampleUntilFailure(IntervalValues samples, double[] x) {
        for (int done = 0; done < x.length && firstFailure() == null; done += CHUNK) {
            sample(samples, Arrays.copyOfRange(x, done, Math.min(done + CHUNK, x.length)));
        }
    }

    /** Follows a sequence until rounding dominates. Noise alone never ends it with too few points to extrapolate. */
    private void sampleToward(IntervalValues samples, int side, double allowed) {
        LimitSequence approach = samples.interval.approaches().get(side);
        int kept = 0;
        for (int sampled = 0; kept < approach.rungs.length; kept++) {
            if (kept == sampled) {
                sampled = Math.min(
                        approach.rungs.length, sampled + (points.ripplesAt(approach.rungs[kept]) ? 1 : RUNGS_AT_ONCE));
                sample(samples, points.along(approach, kept, sampled));
            }
            ScanValue reading = samples.at(approach.rungs[kept]);
            boolean noisy =
                    reading.error > allowed * Math.max(1, reading.values[0]) || reading.work > MOST_BRANCHES_PER_POINT;
            if (hasFailed(reading) || (noisy && kept > approach.leastRungs)) break;
        }
        samples.reliableRungs[side] = kept;
        if (kept < approach.rungs.length) samples.cutOff(approach.before(kept), approach.direction);
    }

    /** Refines the samples around the maxima of one function, and returns its supremum. */
    public ScanMaximum peak(int function) {
        return peak(function, 0, Double.POSITIVE_INFINITY);
    }

    /** The same, without refining any maximum that is surely below {@code harmless}. Above {@code hopeless} it gives up. */
    public ScanMaximum peak(int function, double harmless, double hopeless) {
        ScanMaximum peak = currentMaximum(function);
        for (int round = 0; round < MOST_ROUNDS && firstFailure() == null; round++) {
            // In a periodic tail the maxima differ by chance until they are refined, and may seem to grow.
            if (peak.kind() == Kind.INFINITE && !periodic) break;
            if (work > MOST_WORK || peak.floor() > hopeless) return peak.as(Kind.UNSETTLED, peak.at());
            if (!refine(function, Math.max(harmless, peak.value()), peak.value())) break;
            peak = currentMaximum(function);
        }
        return peak;
    }

    /** Samples where the function may rise above {@code level} and its own samples. Returns whether it did. */
    private boolean refine(int function, double level, double highest) {
        DoubleList all = new DoubleList();
        List<double[]> wanted = new ArrayList<>();
        for (IntervalValues samples : intervals) {
            DoubleList more = new DoubleList();
            for (int i = 0; i + 1 < samples.x.length; i++) {
                double middle = samples.x[i] / 2 + samples.x[i + 1] / 2;
                if (!points.isResolved(samples.x[i], samples.x[i + 1])
                        || !(middle > samples.x[i] && middle < samples.x[i + 1])) {
                    continue;
                }
                double toBeat = points.ripplesAt(middle)
                        ? points.supAround(samples, function, middle)
                        : Math.max(level, samples.seen(function, i));
                boolean undersampled = function == 0
                        && (samples.acceptanceTurns(i)
                                || (points.isInWindow(middle) && samples.changesAbruptly(i, highest)));
                if (undersampled
                        || samples.envelope(function, i) > toBeat + tolerance * Math.max(1, toBeat) + samples.error(i))
                    more.add(middle);
            }
            wanted.add(more.toArray());
            all.addAll(more.toArray());
        }
        if (amongKinks) readAhead(all.toSortedSet());
        for (int i = 0; i < wanted.size(); i++) sample(intervals.get(i), wanted.get(i));
        return all.size() > 0;
    }

    /** Whether the step from some point could not be computed. */
    public boolean hasFailed() {
        return firstFailure() != null;
    }

    private @Nullable ScanValue firstFailure() {
        for (IntervalValues samples : intervals) {
            for (int i = 0; i < samples.x.length; i++) {
                if (hasFailed(samples.reading(i))) return samples.reading(i);
            }
        }
        return null;
    }

    private ScanMaximum currentMaximum(int function) {
        double value = 0;
        double ceiling = 0;
        double floor = 0;
        double at = Double.NaN;
        for (IntervalValues samples : intervals) {
            for (int i = 0; i < samples.x.length; i++) {
                if (hasFailed(samples.reading(i))) continue;
                if (!(samples.value(function, i) <= value) || Double.isNaN(at)) {
                    value = samples.value(function, i);
                    at = samples.x[i];
                }
                floor = Math.max(floor, samples.value(function, i) - samples.reading(i).error);
                ceiling = Math.max(ceiling, samples.value(function, i) + samples.reading(i).error);
                if (i + 1 < samples.x.length && points.isResolved(samples.x[i], samples.x[i + 1])) {
                    ceiling = Math.max(ceiling, samples.envelope(function, i) + samples.error(i));
                }
            }
        }
        ScanValue failure = firstFailure();
        return withLimits(
                function,
                failure == null
                        ? new ScanMaximum(Kind.ATTAINED, value, ceiling, floor, at)
                        : new ScanMaximum(Kind.UNSETTLED, value, ceiling, floor, failure.x));
    }

    private ScanMaximum withLimits(int function, ScanMaximum inside) {
        ScanMaximum peak = inside;
        for (IntervalValues samples : intervals) {
            for (int side = 0; side < samples.reliableRungs.length; side++) {
                LimitSequence approach = samples.interval.approaches().get(side);
                int rungs = samples.reliableRungs[side];
                Trend trend = rungs < approach.leastRungs ? Trend.UNKNOWN : trend(samples, approach, rungs, function);
                if (trend.kind() != Trend.Kind.SETTLED) {
                    Kind kind = trend.kind() == Trend.Kind.GROWING ? Kind.INFINITE : Kind.UNSETTLED;
                    peak = peak.as(kind, approach.end);
                    if (kind == Kind.INFINITE) return peak;
                    continue;
                }
                ScanValue last = samples.at(approach.rungs[rungs - 1]);
                double limit = approach.isToKink()
                        ? last.values[function]
                        : samples.sup(function, approach.before(rungs - 1), last.x) + trend.remainder();
                double ceiling = Math.max(peak.ceiling(), limit + trend.remainder() + last.error);
                ScanValue first = samples.at(approach.rungs[0]);
                boolean rises = limit > first.values[function] + first.error + last.error;
                boolean decides = peak.isFinite() && rises && limit + 2 * last.error >= peak.value();
                peak = new ScanMaximum(
                        decides ? Kind.APPROACHED : peak.kind(),
                        Math.max(peak.value(), limit),
                        ceiling,
                        peak.floor(),
                        decides ? approach.end : peak.at());
            }
        }
        return peak;
    }

    private Trend trend(IntervalValues samples, LimitSequence approach, int rungs, int function) {
        if (approach.isToKink()) return Trend.LEVEL;
        double[] sups = new double[rungs];
        boolean ripples = points.ripplesAt(approach.rungs[rungs - 1]);
        for (int k = 0; k < rungs; k++) {
            sups[k] = ripples
                    ? samples.sup(function, approach.before(k), approach.rungs[k])
                    : samples.at(approach.rungs[k]).values[function];
        }
        double scale = tolerance * Math.max(1, sups[rungs - 1]);
        double noise = samples.at(approach.rungs[rungs - 1]).error + samples.at(approach.rungs[rungs - 2]).error;
        return ripples ? Trend.ofRipples(sups, noise + 2 * scale) : Trend.of(sups, noise + scale / 100);
    }

    /**
     * The power of the inverse distance at which the first function grows toward a wall: 0 if it is large on the way
     * and levels off, NaN if it stays moderate.
     */
    public double growth(LimitSequence approach) {
        IntervalValues samples = samplesAlong(approach);
        int rungs = samples.reliableRungs(approach);
        if (rungs < 3) return Double.NaN;
        if (rungs >= approach.leastRungs && trend(samples, approach, rungs, 0).kind() == Trend.Kind.SETTLED) {
            return samples.sup(0, approach.rungs[0], approach.rungs[rungs - 1]) > MODERATE ? 0 : Double.NaN;
        }
        double[] last = Vectors.of(3, k -> samples.at(approach.rungs[rungs - 3 + k]).values[0]);
        double nearing = (approach.rungs[rungs - 2] - approach.end) / (approach.rungs[rungs - 1] - approach.end);
        double power = Math.log((last[2] - last[1]) / (last[1] - last[0])) / Math.log(nearing);
        // The first rungs at which a pole shows overstate its power, and ∂ₓ log π has a simple pole.
        return Double.isNaN(power) ? 1 : Math.max(0, Math.min(1, power));
    }

    /**
     * Whether the first function falls toward a wall by amounts that do not shrink. A norm cannot go on so: an unbounded
     * term is cancelling the others, and will outgrow them.
     */
    public boolean keepsFalling(LimitSequence approach) {
        IntervalValues samples = samplesAlong(approach);
        int rungs = samples.reliableRungs(approach);
        if (approach.isTail() || approach.isToKink() || rungs < approach.leastRungs) return false;
        double[] negated = Vectors.of(rungs, k -> -samples.at(approach.rungs[k]).values[0]);
        double noise = samples.at(approach.rungs[rungs - 1]).error + samples.at(approach.rungs[rungs - 2]).error;
        return Trend.of(negated, noise + tolerance).kind() == Trend.Kind.GROWING;
    }

    private IntervalValues samplesAlong(LimitSequence approach) {
        for (IntervalValues samples : intervals) {
            if (samples.interval.approaches().contains(approach)) return samples;
        }
        throw new IllegalArgumentException("the approach belongs to another layout");
    }

    /** The farthest point along an approach at which the step could be computed. */
    public double farthest(LimitSequence approach) {
        return approach.before(samplesAlong(approach).reliableRungs(approach));
    }

    /** The local maxima of the first function that rise above a level, after so many rounds of refinement at most. */
    public double[] maximaAbove(double level, int rounds) {
        for (int round = 0; round < rounds && work < MOST_WORK && firstFailure() == null; round++) {
            if (!refine(0, level, Double.POSITIVE_INFINITY)) break;
        }
        DoubleList found = new DoubleList();
        for (IntervalValues samples : intervals) {
            for (int i = 0; i < samples.x.length; i++) {
                double value = samples.value(0, i);
                boolean highest = (i == 0 || value >= samples.value(0, i - 1))
                        && (i + 1 == samples.x.length || value > samples.value(0, i + 1));
                if (highest && value > level) found.add(samples.x[i]);
            }
        }
        return found.toArray();
    }

    /** An even selection of about this many of the points at which the first function was seen above a level. */
    public double[] seenAbove(double level, int most) {
        DoubleList found = new DoubleList();
        for (IntervalValues samples : intervals) {
            for (int i = 0; i < samples.x.length; i++) {
                if (samples.value(0, i) > level) found.add(samples.x[i]);
            }
        }
        int count = Math.min(most, found.size());
        return Vectors.of(count, k -> found.get(k * found.size() / count));
    }

    /** The least and the largest value that a function was seen to take, widened by their errors. */
    public Interval range(int function) {
        double lower = Double.POSITIVE_INFINITY;
        double upper = Double.NEGATIVE_INFINITY;
        for (IntervalValues samples : intervals) {
            for (int i = 0; i < samples.x.length; i++) {
                lower = Math.min(lower, samples.value(function, i) - samples.reading(i).error);
                upper = Math.max(upper, samples.value(function, i) + samples.reading(i).error);
            }
        }
        return new Interval(lower, upper);
    }

    /** Every point that was read, ascending. */
    public double[] points() {
        DoubleList all = new DoubleList();
        for (IntervalValues samples : intervals) all.addAll(samples.x);
        return all.toSortedSet();
    }
}
