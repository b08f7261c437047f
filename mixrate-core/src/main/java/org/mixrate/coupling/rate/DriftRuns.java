package org.mixrate.coupling.rate;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Interval;

/**
 * Runs chains from a start in a tail, and measures their return by a {@link DriftMoment}. One drift function is a power
 * R^α of the radius, with α ≥ 1. A Metropolis chain has two more: a negative power of the density, and of its tangent
 * exponential, which leaves out the noise of the other coordinates. Far out in an exponential tail the figure is
 * min E exp(λ Δ) for the move Δ, the edge of the essential spectrum. Under multiplicative noise it is a moment of the factor.
 *
 * @param jumps missing for a sampler
 * @param half the steps in half a window
 */
record DriftRuns(SpaceChain chain, Mahalanobis scale, Optional<JumpTails> jumps, int half) {
    /** It stands for no limit on a tilt or a power. */
    static final double LARGEST_TILT = 1e15;

    /** Windows of about one relaxation time. In the first ones, the other coordinates settle across the ridge. */
    private static final int SETTLING = 2;

    private static final int WINDOWS = 4;

    /** From so many standard deviations on, a test function is so wide that it sees only the limit of the tail. */
    static final double LIMIT = 256;

    /** By detailed balance the best tilt of the tangent plane is ½. One this far off shows that the tail is not straight. */
    private static final double OFF_BALANCE = 0.1;

    /** Widens a lower limit: twofold for the extrapolation from half a window, and by a quarter for the largest of four. */
    private static final double SIMULTANEOUS = 2.5;

    /**
     * A start, and the 95% limits of the rate at which its region holds chains.
     *
     * @param lower 0 unless it is the limit of an exponential tail, and so bounds the chain's rate
     * @param weakening whether it ends a path, and the drift there is clearly weaker than nearer in
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Region(double[] x, double lower, double rate, double upper, boolean weakening) {}

    /**
     * A start.
     *
     * @param power the largest α that the tail of the noise allows
     * @param path the path that it lies on
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Site(double[] x, double power, Optional<TailPath> path) {
        Site(double[] x) {
            this(x, LARGEST_TILT, Optional.empty());
        }

        boolean isEnd() {
            return path.filter(own -> Arrays.equals(own.end(), x)).isPresent();
        }
    }

    /** The evaluations that so many chains take. */
    static long cost(SpaceChain chain, long chains, int half) {
        return chains * 2 * (SETTLING + WINDOWS) * half * chain.kernel().work();
    }

    List<Region> regions(List<Site> sites, int chains, Budget own) {
        Region[] regions = new Region[sites.size()];
        int each = Math.max(1, 2 * chain.kernel().lanes() / chains);
        for (int first = 0; first < sites.size(); first += each) {
            List<Site> some = sites.subList(first, Math.min(sites.size(), first + each));
            Ensemble ensemble = new Ensemble(Lanes.of(some.stream().map(Site::x).toList(), chains), own.branch(first));
            ensemble.run(chain.kernel(), (2 * SETTLING - 1) * half);
            Snapshots trace = ensemble.trace(chain.kernel(), 2 * WINDOWS + 1, half);
            int offset = first;
            own.workers().forEach(some.size(), j -> {
                double[][][] looks = new double[trace.looks][trace.x.length][chains];
                double[][] depths = new double[trace.looks][chains];
                for (int look = 0; look < looks.length; look++) {
                    int from = look * trace.chains + j * chains;
                    Lanes.copy(trace.x, from, looks[look], 0, chains);
                    Lanes.scaled(chains, -1, Arrays.copyOfRange(trace.logDensity, from, from + chains), depths[look]);
                }
                regions[offset + j] = region(some.get(j), looks, depths);
            });
        }
        return List.of(regions);
    }

    /** From the positions {@code [look][coordinate][chain]}, and −log π there, by whichever function shows the strongest drift. */
    private Region region(Site site, double[][][] looks, double[][] depths) {
        double[][] logs = Arrays.stream(looks).map(scale::radii).toArray(double[][]::new);
        boolean[][] outside = new boolean[logs.length][logs[0].length];
        // Where the power is held down by heavy noise, windows near the bulk would count that noise as drift.
        double edge = site.power < LARGEST_TILT ? Math.sqrt(scale.bulk * scale.radius(site.x)) : scale.bulk;
        for (int look = 0; look < logs.length; look++) {
            for (int i = 0; i < logs[look].length; i++) {
                outside[look][i] = logs[look][i] > edge;
                logs[look][i] = Math.log(logs[look][i]);
            }
        }
        Region radial = region(
                site, logs, outside, new Interval(1, Math.min(site.power, powerForJumps(looks[looks.length - 1]))));
        if (radial.rate == 0 || !chain.traits().metropolis())
            return new Region(site.x, 0, radial.rate, radial.upper, false);
        double[] descent = new double[site.x.length];
        for (int look = 0; look < looks.length; look += WINDOWS) {
            double[][] gradient = chain.kernel().target().orElseThrow().at(looks[look]).gradient;
            for (int k = 0; k < descent.length; k++) descent[k] -= Statistics.mean(gradient[k]) / 3;
        }
        double[][] plane =
                Arrays.stream(looks).map(x -> Matrices.times(descent, x)).toArray(double[][]::new);
        Interval tilts = new Interval(1 / LARGEST_TILT, 1);
        DriftMoment tangent = DriftMoment.of(plane, outside, 2, half, tilts);
        List<Region> all = List.of(radial, region(site, plane, outside, tilts), region(site, depths, outside, tilts));
        Region best = Collections.min(all, Comparator.comparingDouble(Region::upper));
        boolean straight = scale.radius(site.x) > LIMIT && Math.abs(tangent.tilt() - 0.5) < OFF_BALANCE;
        // Each function can only overstate the limit of the tail.
        double lower = Math.min(best.lower, all.get(1).lower);
        return new Region(site.x, straight ? lower : 0, best.rate, best.upper, false);
    }

    /**
     * A window of m steps gives the rate times c^(1/m), for a constant c that the other coordinates set. So the
     * figure errs by as much as it differs from that of half the window, and the limits reach that far.
     */
    private Region region(Site site, double[][] values, boolean[][] outside, Interval tilts) {
        DriftMoment whole = DriftMoment.of(values, outside, 2, half, tilts);
        double halved = DriftMoment.of(values, outside, 1, half, tilts).rate();
        double change = halved > 0 && whole.rate() > 0 && whole.rate() < 1 ? whole.rate() - halved : 0;
        double least =
                whole.rate() - SIMULTANEOUS * (whole.rate() - whole.limits().lower());

        return new Region(
                site.x,
                Math.max(0, Math.min(1, least) - Math.abs(change)),
                whole.rate(),
                whole.limits().upper() + Math.max(0, change),
                false);
    }

    /** The largest α that jumps from the bulk allow, in the coordinates in which these chains are still far out. */
    private double powerForJumps(double[][] x) {
        TraceMoments moments = chain.reference().moments();
        double power = LARGEST_TILT;
        for (int k = 0; k < x.length && jumps.isPresent(); k++) {
            double distance = Math.abs(Statistics.quantile(x[k], 0.5) - moments.mean[k]) / moments.sd[k];
            if (distance > LIMIT) power = Math.min(power, jumps.get().tilt(k) * distance);
        }
        return Math.max(1, power);
    }
}
