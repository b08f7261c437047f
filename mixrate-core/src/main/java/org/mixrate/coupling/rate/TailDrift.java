package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SweptKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Interval;

/**
 * How fast chains come back from the tails, by a {@link DriftMoment}. One drift function is a power R^α of the radius,
 * with α ≥ 1. A Metropolis chain has two more: a negative power of the density, and of its tangent exponential, which
 * leaves out the noise of the other coordinates. Far out in an exponential
 * tail the figure is min E exp(λ Δ) for the move Δ, the edge of the essential spectrum. Under multiplicative noise it
 * is a moment of the factor.
 */
final class TailDrift {
    /** Successive halving: so many starts are tried, with so many chains each. */
    private static final int[] STARTS = {192, 24, 3};

    private static final int[] CHAINS = {16, 128, 1024};

    /** A start that decides the upper end gets more chains, up to so many, while its error is above… */
    private static final int MOST_CHAINS = 16_384;

    /** …this share of its distance from 1. */
    private static final double PRECISION = 0.05;

    /** Windows of about one relaxation time. In the first ones, the other coordinates settle across the ridge. */
    private static final int SETTLING = 2;

    private static final int WINDOWS = 4;

    /** From so many standard deviations on, a test function is so wide that it sees only the limit of the tail. */
    private static final double LIMIT = 256;

    /** By detailed balance the best tilt of the tangent plane is ½. One this far off shows that the tail is not straight. */
    private static final double OFF_BALANCE = 0.1;

    /** The drift at the end of a path is compared with that at a point which is at least so many times nearer… */
    private static final double NEARER = 3;

    /** …and has settled if minus the log of its rate keeps this share. */
    private static final double STEADY = 0.85;

    /** Widens a lower limit: twofold for the extrapolation from half a window, and by a quarter for the largest of four. */
    private static final double SIMULTANEOUS = 2.5;

    /** A region that is left so many times as fast as the bulk forgets cannot set the rate. */
    private static final double IRRELEVANT = 3;

    private static final double LARGEST_TILT = 1e15;

    private final SpaceChain chain;
    private final Mahalanobis scale;
    private final Budget budget;
    private final int half;

    /** Missing for a sampler. */
    private final Optional<JumpTails> jumps;

    /** Whether the budget left room for windows as long as were asked for. */
    final boolean complete;

    /**
     * A start, and the 95% limits of the rate at which its region holds chains.
     *
     * @param lower 0 unless it is the limit of an exponential tail, and so bounds the chain's rate
     * @param weakening whether it ends a path, and the drift there is clearly weaker than nearer in
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Region(double[] x, double lower, double rate, double upper, boolean weakening) {}

    /**
     * @param power the largest α that the tail of the noise allows
     * @param path the one that it lies on
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Site(double[] x, double power, Optional<TailPath> path) {
        Site(double[] x) {
            this(x, LARGEST_TILT, Optional.empty());
        }

        boolean isEnd() {
            return path.filter(own -> Arrays.equals(own.end(), x)).isPresent();
        }
    }

    /** {@code relaxation} is about the steps in which the chain forgets the factor e. */
    TailDrift(SpaceChain chain, Mahalanobis scale, Optional<JumpTails> jumps, double relaxation, Budget budget) {
        this.chain = chain;
        this.scale = scale;
        this.budget = budget;
        long chains = IntStream.range(0, STARTS.length)
                .map(j -> STARTS[j] * CHAINS[j])
                .sum();
        long affordable = budget.evaluations() / 6 / cost(chains, 1);
        half = (int) Math.max(1, Math.min(Math.round(relaxation / 2), affordable));
        this.jumps = jumps;
        complete = 4 * half > relaxation;
    }

    private long cost(long chains, int halfWindow) {
        return chains * 2 * (SETTLING + WINDOWS) * halfWindow * chain.kernel().work();
    }

    /**
     * The regions that hold chains longest, among those along the paths and about the other points. {@code known} is a
     * rate that the bulk does not beat; a region that is much faster needs no close look.
     */
    List<Region> slowest(List<TailPath> paths, List<double[]> others, double known) {
        List<Site> sites = sites(paths, others);
        int last = STARTS.length - 1;
        for (int stage = 0; stage < last; stage++) {
            budget.progress().report("following chains from " + sites.size() + " places in the tails");
            sites = survivors(
                    sites,
                    regions(sites, CHAINS[stage], budget.branch(stage)),
                    STARTS[stage + 1],
                    Math.pow(known, IRRELEVANT));
        }
        List<Region> regions = new ArrayList<>();
        List<Site> queue = new ArrayList<>(sites);
        for (int j = 0; j < queue.size(); j++) {
            Site site = queue.get(j);
            Region region = closely(site, known, budget.branch(last).branch(j));
            regions.add(site.isEnd() ? compared(site, region, known) : region);
            // Where a place is slower than the bulk, the path may be slower still beyond it.
            if (region.rate > known && queue.stream().noneMatch(other -> other.isEnd() && other.path.equals(site.path)))
                site.path.map(this::end).ifPresent(queue::add);
        }
        return regions;
    }

    private Region closely(Site site, double known, Budget own) {
        for (int chains = CHAINS[CHAINS.length - 1]; ; chains *= 4) {
            Region region = regions(List.of(site), chains, own.branch(chains)).get(0);
            boolean vague = region.upper - region.rate > PRECISION * (1 - region.rate) && region.rate < 1;
            if (!(vague && region.upper > known)
                    || chains == MOST_CHAINS
                    || cost(4L * chains, half) > budget.evaluations() / 16) return region;
        }
    }

    private Site end(TailPath path) {
        return new Site(path.end(), largestPower(path.end()), Optional.of(path));
    }

    /** The slowest of the sites whose rate is above the least. A third of the places are kept for the ends of paths, and a third for far sites. */
    private List<Site> survivors(List<Site> sites, List<Region> regions, int most, double least) {
        // Few windows begin outside the bulk at a near site, and its figure should not win by its noise.
        double[] scores = regions.stream()
                .mapToDouble(region -> region.rate - (region.rate < 1 ? (region.upper - region.rate) / 2 : 0))
                .toArray();
        List<Site> ranked =
                Points.highest(IntStream.range(0, scores.length).boxed().toList(), scores, scores.length).stream()
                        // Under heavy noise a drift must be in proportion to the radius, however strong it is at one
                        // place.
                        .filter(j -> !(regions.get(j).rate <= (sites.get(j).power == 1 ? 0 : least)))
                        .map(sites::get)
                        .toList();
        return Stream.of(
                        ranked.stream().filter(Site::isEnd).limit(most / 3),
                        ranked.stream()
                                .filter(site -> !site.isEnd() && scale.radius(site.x) > LIMIT)
                                .limit(most / 3),
                        ranked.stream())
                .flatMap(Function.identity())
                .distinct()
                .limit(most)
                .toList();
    }

    /** The far end of every path comes first; then, as far as there is room, points nearer in, those on ridges before the rest. */
    private List<Site> sites(List<TailPath> paths, List<double[]> others) {
        List<Site> sites = new ArrayList<>();
        for (double[] x : others) {
            if (scale.radius(x) > scale.bulk) sites.add(new Site(x));
        }
        for (TailPath path : paths) sites.add(end(path));
        for (boolean ridge : new boolean[] {true, false}) {
            List<Site> inner = paths.stream()
                    .filter(path -> path.ridge() == ridge)
                    .flatMap(path -> path.points().stream()
                            .limit(path.points().size() - 1)
                            .map(x -> new Site(x, LARGEST_TILT, Optional.of(path))))
                    .toList();
            int room = Math.min(inner.size(), Math.max(STARTS[1], (STARTS[0] - sites.size()) / (ridge ? 2 : 1)));
            for (int j = 0; j < room; j++) sites.add(inner.get((int) ((long) j * inner.size() / room)));
        }
        return sites;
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

    private double largestPower(double[] x) {
        if (!(chain.kernel() instanceof SweptKernel swept)) return LARGEST_TILT;
        return Math.max(1, Math.min(scale.radius(x) * NoiseTail.largestTilt(swept.sweep(), scale, x), LARGEST_TILT));
    }

    /** A drift that falls like a power of the radius leaves no rate, though each single place has one. */
    private Region compared(Site site, Region region, double known) {
        Optional<double[]> inner = site.path.stream()
                .flatMap(path -> path.points().stream())
                .filter(x -> scale.radius(x) < scale.radius(site.x) / NEARER)
                .reduce((first, second) -> second);
        if (inner.isEmpty() || !(region.upper < 1)) return region;
        Site nearer = new Site(inner.get(), largestPower(inner.get()), Optional.empty());
        Region other = regions(List.of(nearer), CHAINS[CHAINS.length - 1], budget.branch(-1))
                .get(0);
        // A place that sets the upper end gets no benefit of the doubt.
        double least = region.rate > known ? region.rate : 2 * region.rate - region.upper;
        boolean weakening = other.rate > 0 && least > Math.pow(region.rate > known ? other.rate : other.upper, STEADY);
        return new Region(site.x, weakening ? 0 : region.lower, region.rate, region.upper, weakening);
    }

    private List<Region> regions(List<Site> sites, int chains, Budget own) {
        Region[] regions = new Region[sites.size()];
        int each = Math.max(1, 2 * chain.kernel().lanes() / chains);
        for (int first = 0; first < sites.size(); first += each) {
            List<Site> some = sites.subList(first, Math.min(sites.size(), first + each));
            Ensemble ensemble =
                    new Ensemble(Points.lanes(some.stream().map(Site::x).toList(), chains), own.branch(first));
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
        if (radial.rate == 0 || !chain.isMetropolis() || !(chain.kernel() instanceof SampledKernel kernel))
            return new Region(site.x, 0, radial.rate, radial.upper, false);
        double[] descent = new double[site.x.length];
        for (int look = 0; look < looks.length; look += WINDOWS) {
            double[][] gradient = kernel.density().at(looks[look]).gradient;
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
}
