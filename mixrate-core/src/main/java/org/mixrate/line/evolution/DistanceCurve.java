package org.mixrate.line.evolution;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.mixrate.result.Burnin;

/** The distance to the target against the number of steps, from two meshes: the finer gives it, the other its error. */
public final class DistanceCurve {
    /** The most steps that are followed. */
    public static final long HORIZON = 1L << 40;

    private static final int UNTHINNED = 1000;
    /** Past that, each doubling of the steps gets between this many points and twice as many. */
    private static final int PER_DOUBLING = 32;

    private final Evolution coarse;
    private final Evolution fine;
    private final double tolerance;
    private final double commonError;
    private final double commonShare;
    private final boolean atoms;
    private final List<Long> steps = new ArrayList<>();
    private final boolean settled;

    /**
     * {@code commonError} is what both meshes miss alike, and {@code commonShare} the same as a share of the distance.
     * If the laws have {@code atoms}, which a mesh smears, the distances converge slowly and total variation not at all.
     */
    public DistanceCurve(
            Evolution coarse, Evolution fine, double tolerance, double commonError, double commonShare, boolean atoms) {
        this.commonShare = commonShare;
        this.atoms = atoms;
        this.commonError = commonError;
        this.coarse = coarse;
        this.fine = fine;
        this.tolerance = tolerance;
        settled = follow();
    }

    /** Goes on until the law has been, for a while, so near its limit that it cannot cross the tolerance again. */
    private boolean follow() {
        double margin = Math.abs(tolerance - fine.bias());
        double near = fine.bias() < tolerance
                ? Math.max(0.1 * margin, 0.7 * margin - commonError)
                : Math.min(0.7 * margin, fine.bias() / 20);
        long lastFar = -1;
        for (long step = 0; step <= HORIZON; step = next(step)) {
            steps.add(step);
            if (!(fine.distance(step) + coarse.distance(step) < 1e6 * (fine.distance(0) + tolerance))) return false;
            if (!(fine.distanceToLimit(step) < near)) lastFar = step;
            if (step - lastFar > Math.max(3, step / 16)) return true;
        }
        return false;
    }

    private static long next(long step) {
        if (step < UNTHINNED) return step + 1;
        long stride = Long.highestOneBit(step / PER_DOUBLING);
        return (step / stride + 1) * stride;
    }

    private double error(long step) {
        double common = commonError + commonShare * (fine.distance(step) + tolerance);
        if (!atoms) return disagreement(step) + common;
        return 4 * Math.max(disagreement(step), disagreement(Math.max(0, step - 1))) + common;
    }

    private double disagreement(long step) {
        return Math.abs(fine.distance(step) - coarse.distance(step));
    }

    /** A chain that alternates sides may be farther at odd steps, which thinning would skip. */
    private boolean exceeds(long step, int errors) {
        for (long at = step; at <= (step < UNTHINNED ? step : step + 1); at++) {
            if (!(fine.distance(at) + errors * error(at) <= tolerance)) return true;
        }
        return false;
    }

    /** The first step from which the distance plus this many errors stays within the tolerance. */
    public OptionalLong crossing(int errors) {
        int last = steps.size() - 1;
        while (last >= 0 && !exceeds(steps.get(last), errors)) last--;
        if (last == steps.size() - 1 || (errors > 0 && !settled)) return OptionalLong.empty();
        if (last < 0) return OptionalLong.of(0);
        long above = steps.get(last);
        long within = steps.get(last + 1);
        while (within - above > 1) {
            long middle = above + (within - above) / 2;
            if (exceeds(middle, errors)) above = middle;
            else within = middle;
        }
        return OptionalLong.of(within);
    }

    /** The crossing as a real number, interpolated in the log of the distance, so that it is smooth in the settings. */
    public OptionalDouble smoothCrossing() {
        OptionalLong whole = crossing(1).isPresent() ? crossing(0) : OptionalLong.empty();
        if (whole.isEmpty()) return OptionalDouble.empty();
        long step = whole.getAsLong();
        if (step == 0) return OptionalDouble.of(0);
        double share =
                Math.log(fine.distance(step - 1) / tolerance) / Math.log(fine.distance(step - 1) / fine.distance(step));
        return OptionalDouble.of(step - 1 + (share >= 0 && share <= 1 ? share : 1));
    }

    /** The largest error after step 0, in units of what is good enough: a small share of the distance or tolerance. */
    public double roughness() {
        double worst = 0;
        for (long step : steps.subList(1, steps.size())) {
            worst = Math.max(worst, disagreement(step) / (2e-3 * (fine.distance(step) + tolerance) + commonError));
        }
        return Double.isNaN(worst) ? Double.POSITIVE_INFINITY : worst;
    }

    /** The most that the meshes differ by beyond their common error, as a share of the distance and the tolerance. */
    public double largestShare() {
        double worst = 0;
        for (long step : steps)
            worst = Math.max(worst, (disagreement(step) - commonError) / (fine.distance(step) + tolerance));
        return worst;
    }

    public long lastStep() {
        return steps.get(steps.size() - 1);
    }

    public Evolution fine() {
        return fine;
    }

    public double biasError() {
        return Math.abs(fine.bias() - coarse.bias());
    }

    /** The points from step 1 on, for as long as the two meshes agree on the leading digit. */
    public List<Burnin.Point> points() {
        List<Burnin.Point> points = new ArrayList<>();
        for (long step : steps.subList(1, steps.size())) {
            if (!(disagreement(step) < 0.1 * (fine.distance(step) + tolerance))) break;
            points.add(pointAt(step));
        }
        return points;
    }

    /** Whether the two meshes agree on the leading digit all the way. */
    public boolean isComplete() {
        return points().size() == steps.size() - 1 && steps.size() > 1;
    }

    public Burnin.Point pointAt(long step) {
        double variation = fine.totalVariation(step);
        boolean agreed = !atoms && Math.abs(variation - coarse.totalVariation(step)) < 0.01;
        return new Burnin.Point(
                step, fine.distance(step), error(step), agreed ? OptionalDouble.of(variation) : OptionalDouble.empty());
    }
}
