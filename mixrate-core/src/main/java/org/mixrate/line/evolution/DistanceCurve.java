package org.mixrate.line.evolution;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.mixrate.result.Burnin;

/**
 * The distance to the target against the number of steps, on two meshes. The finer gives the figure, and their
 * difference gives its error. The thresholds are margins chosen by judgement.
 */
public final class DistanceCurve {
    private static final long MOST_STEPS = 1L << 40;

    private static final int UNTHINNED = 1000;
    /** After the first thousand steps, each doubling of the steps gets between this many points and twice as many. */
    private static final int PER_DOUBLING = 32;

    /** The meshes need no refining if they differ by less than this share of the distance plus the tolerance. */
    private static final double CONVERGED = 2e-3;

    /** A distance is given only if they differ by less than this share, so that its leading digit is known. */
    private static final double USABLE = 0.1;

    /** A total variation is given only if they differ by less than this in it. */
    private static final double VARIATION_ERROR = 0.01;

    /** A distance that grows by this factor shows that the discretised operator is unstable. */
    private static final double UNSTABLE = 1e6;

    /** A law is near its limit within this share of the margin between that limit and the tolerance. */
    private static final double NEAR = 0.7;

    /** The error that both meshes share lowers that share, but not below this. */
    private static final double LEAST_NEAR = 0.1;

    private final Evolution coarse;
    private final Evolution fine;
    private final double tolerance;
    private final double commonError;
    private final double commonShare;
    private final boolean atoms;
    private final List<Long> steps = new ArrayList<>();
    private final boolean settled;

    /**
     * {@code commonError} is the error that both meshes share, and {@code commonShare} a further such error as a share
     * of the distance. If the laws have {@code atoms}, which a mesh smooths, W1 converges slowly and total variation
     * not at all.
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
                ? Math.max(LEAST_NEAR * margin, NEAR * margin - commonError)
                : Math.min(NEAR * margin, fine.bias() / 20);
        long lastFar = -1;
        for (long step = 0; step <= MOST_STEPS; step = next(step)) {
            steps.add(step);
            if (!(fine.distance(step) + coarse.distance(step) < UNSTABLE * (fine.distance(0) + tolerance)))
                return false;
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

    /** Whether the two meshes agree so well after step 0 that no finer one is needed. */
    public boolean isConverged() {
        return steps.stream()
                .skip(1)
                .allMatch(step -> disagreement(step) < CONVERGED * (fine.distance(step) + tolerance) + commonError);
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

    public double bias() {
        return fine.bias();
    }

    public double biasError() {
        return Math.abs(fine.bias() - coarse.bias());
    }

    /** The points from step 1 on, for as long as the two meshes agree on the leading digit. */
    public List<Burnin.Point> points() {
        return steps.stream()
                .skip(1)
                .takeWhile(step -> disagreement(step) < USABLE * (fine.distance(step) + tolerance))
                .map(this::pointAt)
                .toList();
    }

    /** Whether the two meshes agree on the leading digit all the way. */
    public boolean isComplete() {
        return points().size() == steps.size() - 1 && steps.size() > 1;
    }

    public Burnin.Point pointAt(long step) {
        double variation = fine.totalVariation(step);
        boolean agreed = !atoms && Math.abs(variation - coarse.totalVariation(step)) < VARIATION_ERROR;
        return new Burnin.Point(
                step, fine.distance(step), error(step), agreed ? OptionalDouble.of(variation) : OptionalDouble.empty());
    }
}
