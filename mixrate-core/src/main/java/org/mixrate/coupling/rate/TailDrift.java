package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.rate.DriftRuns.Region;
import org.mixrate.coupling.rate.DriftRuns.Site;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Finds the places from which chains come back most slowly. Many starts get a few short {@link DriftRuns}, and the
 * slowest of them get more. The thresholds here are margins chosen by judgement.
 */
final class TailDrift {
    /** Successive halving: so many starts are tried, with so many chains each. */
    private static final int[] STARTS = {192, 24, 3};

    private static final int[] CHAINS = {16, 128, 1024};

    /** A start that decides the upper end gets up to so many chains, until it reaches the precision. */
    private static final int MOST_CHAINS = 16_384;

    /** The error that is wanted, as a share of the distance of the rate from 1. */
    private static final double PRECISION = 0.05;

    /** The drift at the end of a path is compared with that at a point which is at least so many times nearer. */
    private static final double NEARER = 3;

    /** The drift has settled if minus the log of its rate keeps this share. */
    private static final double STEADY = 0.85;

    /** A region that is left so many times as fast as the bulk forgets cannot set the rate. */
    static final double IRRELEVANT = 3;

    private final Mahalanobis scale;
    private final Budget budget;
    private final DriftRuns runs;

    /** Whether the budget left room for windows as long as were asked for. */
    final boolean complete;

    /** {@code relaxation} is about the steps in which the chain forgets the factor e. */
    TailDrift(SpaceChain chain, Mahalanobis scale, Optional<JumpTails> jumps, double relaxation, Budget budget) {

        this.scale = scale;
        this.budget = budget;
        long chains = IntStream.range(0, STARTS.length)
                .map(j -> STARTS[j] * CHAINS[j])
                .sum();
        long affordable = budget.evaluations() / 6 / DriftRuns.cost(chain, chains, 1);
        int half = (int) Math.max(1, Math.min(Math.round(relaxation / 2), affordable));
        runs = new DriftRuns(chain, scale, jumps, half);
        complete = 4 * half > relaxation;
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
                    runs.regions(sites, CHAINS[stage], budget.branch(stage)),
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
            if (region.rate() > known
                    && queue.stream()
                            .noneMatch(other -> other.isEnd() && other.path().equals(site.path())))
                site.path().map(this::end).ifPresent(queue::add);
        }
        return regions;
    }

    private Region closely(Site site, double known, Budget own) {
        for (int chains = CHAINS[CHAINS.length - 1]; ; chains *= 4) {
            Region region =
                    runs.regions(List.of(site), chains, own.branch(chains)).get(0);
            boolean vague = region.upper() - region.rate() > PRECISION * (1 - region.rate()) && region.rate() < 1;
            if (!(vague && region.upper() > known)
                    || chains == MOST_CHAINS
                    || DriftRuns.cost(runs.chain(), 4L * chains, runs.half()) > budget.evaluations() / 16)
                return region;
        }
    }

    private Site end(TailPath path) {
        return new Site(path.end(), largestPower(path.end()), Optional.of(path));
    }

    /** The slowest of the sites whose rate is above the least. A third of the places are kept for the ends of paths, and a third for far sites. */
    private List<Site> survivors(List<Site> sites, List<Region> regions, int most, double least) {
        // Few windows begin outside the bulk at a near site, and its figure should not win by its noise.
        double[] scores = Vectors.of(
                regions, region -> region.rate() - (region.rate() < 1 ? (region.upper() - region.rate()) / 2 : 0));
        List<Site> ranked = Statistics.descending(scores)
                // Under heavy noise a drift must be in proportion to the radius, however strong it is at one place.
                .filter(j -> !(regions.get(j).rate() <= (sites.get(j).power() == 1 ? 0 : least)))
                .mapToObj(sites::get)
                .toList();
        return Stream.of(
                        ranked.stream().filter(Site::isEnd).limit(most / 3),
                        ranked.stream()
                                .filter(site -> !site.isEnd() && scale.radius(site.x()) > DriftRuns.LIMIT)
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
                            .map(x -> new Site(x, DriftRuns.LARGEST_TILT, Optional.of(path))))
                    .toList();
            int room = Math.min(inner.size(), Math.max(STARTS[1], (STARTS[0] - sites.size()) / (ridge ? 2 : 1)));
            for (int j = 0; j < room; j++) sites.add(inner.get((int) ((long) j * inner.size() / room)));
        }
        return sites;
    }

    private double largestPower(double[] x) {
        return runs.jumps()
                .map(jumps ->
                        Math.max(1, Math.min(scale.radius(x) * jumps.radialTilt(scale, x), DriftRuns.LARGEST_TILT)))
                .orElse(DriftRuns.LARGEST_TILT);
    }

    /** A drift that falls like a power of the radius leaves no rate, though each single place has one. */
    private Region compared(Site site, Region region, double known) {
        Optional<double[]> inner = site.path().stream()
                .flatMap(path -> path.points().stream())
                .filter(x -> scale.radius(x) < scale.radius(site.x()) / NEARER)
                .reduce((first, second) -> second);
        if (inner.isEmpty() || !(region.upper() < 1)) return region;
        boolean weakening = weakens(region, inner.get(), known) && !isTransient(site.x(), inner.get(), known);
        return new Region(site.x(), weakening ? 0 : region.lower(), region.rate(), region.upper(), weakening);
    }

    private boolean weakens(Region region, double[] inner, double known) {
        Region other = region(inner, budget.branch(-1));
        // A place that sets the upper end gets no benefit of the doubt.
        double least = region.rate() > known ? region.rate() : 2 * region.rate() - region.upper();
        return other.rate() > 0 && least > Math.pow(region.rate() > known ? other.rate() : other.upper(), STEADY);
    }

    private Region region(double[] x, Budget own) {
        Site site = new Site(x, largestPower(x), Optional.empty());
        return runs.regions(List.of(site), CHAINS[CHAINS.length - 1], own).get(0);
    }

    /**
     * A coordinate of a written update that contracts takes about log r relaxation times to return from the radius r, and
     * until then it can hide the drift of another. So the comparison is made again where the chains are after that time.
     */
    private boolean isTransient(double[] outer, double[] inner, double known) {
        if (runs.chain().hasTarget()) return false;
        Ensemble ensemble = new Ensemble(Lanes.of(List.of(outer, inner)), budget.branch(-2));
        ensemble.run(runs.chain().kernel(), TailPath.settlingSteps(2 * runs.half(), scale.radius(outer)));
        double[] radii = scale.radii(ensemble.x);
        if (!(radii[1] > DriftRuns.LIMIT && radii[0] > NEARER * radii[1] && Double.isFinite(radii[0]))) return false;
        Region settled = region(Lanes.column(ensemble.x, 0), budget.branch(-3));
        return settled.upper() < 1 && !weakens(settled, Lanes.column(ensemble.x, 1), known);
    }
}
