package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Branches;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Looks for mass among the states at which a written update {@link Freezing freezes}, which its draws would lack. The
 * mass of a set is the rate at which it is entered times the length of a stay. The limits here are chosen by judgement.
 */
final class FrozenMass {
    /** The most coordinates that are scanned. */
    private static final int MOST_COORDINATES = 32;

    /** Long stays may take this share of the chains' time. If they take more, longer ones are likely to hold mass too. */
    private static final double LONG_STAYS = 0.01;

    private static final int MOST_WINDOWS = 16;

    /** A score of a proposal is tried from the first of these to the second. The pilot run has tried the smaller ones. */
    private static final double NEAREST = 4.5;

    private static final double FARTHEST = 300;

    /** Minus the log of a mass that is negligible a standard deviation away, about 0.1%. */
    private static final double NEGLIGIBLE = 7;

    /** Beyond this score, a uniform draw underflows. */
    private static final double UNDERFLOW = 37;

    /** The sizes of a score that are tried as a way out of a state. */
    private static final int LEVELS = 16;

    /** In standard deviations: the spacing of the probes along a coordinate, at the mean. */
    private static final double SPACING = 0.5;

    /** Two values that differ by this many standard deviations are tried with so many draws, until both move. */
    private static final double NUDGE = 1e-3;

    private static final int TRIALS = 256;

    private final SpaceKernel kernel;
    private final Reference pilot;
    private final Budget budget;
    private final SingleSteps steps;
    private final double[][] draws;
    private final int[] scanned;

    /** The score that last freed a state, which is tried first. */
    private int freeing;

    FrozenMass(SpaceKernel kernel, Reference pilot, Budget budget) {
        this.kernel = kernel;
        this.pilot = pilot;
        this.budget = budget;
        steps = new SingleSteps(kernel, budget);
        draws = Matrices.transpose(pilot.draws().pick(Freezing.FEWEST_MOVERS));
        scanned = pilot.frozen().stream()
                .limit(MOST_COORDINATES)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Starts for {@link Probes}. A chain cannot slide into a mode whose walls freeze it, and so one must start within. */
    List<double[]> probes() {
        List<double[]> starts = new ArrayList<>();
        for (int k : scanned) {
            for (double r = 3; r < Probes.REACH; r += SPACING * (1 + r * scanned.length / Probes.REACH)) {
                for (int side = -1; side <= 1; side += 2) {
                    double value = pilot.moments().mean[k] + side * r * pilot.moments().sd[k];
                    if (kernel.reflect(k, value) == value) starts.add(Lanes.with(draws[0], k, value));
                }
            }
        }
        return Probes.states(starts, steps);
    }

    /**
     * Whether several frozen coordinates have proposals that ignore their values. Such a chain freezes just where the target
     * outweighs the proposal, and a scan along single scores cannot weigh that region.
     */
    boolean hasIndependentBlock() {
        return Arrays.stream(scanned).filter(k -> !followsItsValue(k)).limit(2).count() == 2;
    }

    /** Whether the same scores are seen to move a coordinate to different places from two values of it. */
    private boolean followsItsValue(int coordinate) {
        for (int trial = 0; trial < TRIALS; trial++) {
            double[] x = draws[trial % draws.length];
            double[] y = Lanes.with(x, coordinate, x[coordinate] + NUDGE * pilot.moments().sd[coordinate]);
            double[] scores = steps.scores();
            double first = steps.step(x, scores).orElse(x)[coordinate];
            double second = steps.step(y, scores).orElse(y)[coordinate];
            if (first != x[coordinate] && second != y[coordinate]) return first != second;
        }
        return false;
    }

    /** A state that may hold mass. */
    Optional<double[]> find() {
        budget.progress().report("pilot run: weighing the states that freeze");
        return ofLongStays()
                .or(() -> Arrays.stream(scanned)
                        .boxed()
                        .flatMap(k -> ofRareEntries(k).stream())
                        .findFirst());
    }

    /** Where chains from the draws keep a value for a whole round too often, as in the neck of a funnel. */
    private Optional<double[]> ofLongStays() {
        int length = Math.max(Freezing.FEWEST_STEPS, pilot.settling());
        Ensemble ensemble = new Ensemble(pilot.draws().pick(pilot.draws().chains), budget);
        long windows = Math.max(2, Math.min(MOST_WINDOWS, budget.evaluations() / 8 / length / ensemble.size()));
        int stays = 0;
        for (int window = 0; window < windows; window++) {
            Snapshots trace = ensemble.trace(kernel, Pilot.LOOKS, length / Pilot.LOOKS);
            for (int i = 0; i < trace.chains; i++) {
                int chain = i;
                if (pilot.frozen().stream().noneMatch(k -> Freezing.changes(trace, k, chain) == 0)) continue;
                if (++stays > LONG_STAYS * (double) windows * trace.chains)
                    return Optional.of(Lanes.column(ensemble.x, chain));
            }
        }
        return Optional.empty();
    }

    /**
     * A state that a proposal with the score z enters, and that only a score beyond w leaves, has a mass of about
     * exp((w² − z²) / 2). This finds a mode or a heavy tail that an independence proposal does not cover.
     */
    private Optional<double[]> ofRareEntries(int coordinate) {
        double[] zeros = new double[steps.sweep.draws()];
        if (zeros.length == 0) return Optional.empty();
        int proposal = Statistics.largest(Vectors.of(zeros.length, j -> influence(j, coordinate)));
        double[] from = draws[0];
        List<Branches.Margin> outcomes = steps.sweep.branches().orElse(Branches.NONE).outcomes().stream()
                .filter(outcome -> Arrays.binarySearch(outcome.inputs(), coordinate) >= 0)
                .toList();
        for (double z = NEAREST; z < FARTHEST; z += Math.max(0.25, z / 200)) {
            for (int side = -1; side <= 1; side += 2) {
                double entry = side * z;
                Optional<double[]> held = steps.step(from, Lanes.with(zeros, proposal, entry))
                        .filter(x -> x[coordinate] != from[coordinate])
                        // The other coordinates follow it, and so may hold it more firmly.
                        .flatMap(x -> steps.run(x, 4).filter(later -> later[coordinate] == x[coordinate]))
                        .filter(x -> holdsMass(x, coordinate, entry, outcomes));
                if (held.isPresent()) return held;
            }
        }
        return Optional.empty();
    }

    /** A mass adds to W1 in proportion to its distance. */
    private boolean holdsMass(double[] x, int coordinate, double entry, List<Branches.Margin> outcomes) {
        double distance = Math.abs(x[coordinate] - pilot.moments().mean[coordinate]) / pilot.moments().sd[coordinate];
        double way = Math.sqrt(Math.max(1, entry * entry - 2 * (NEGLIGIBLE + Math.log(Math.max(1, distance)))));
        return way < UNDERFLOW ? !isLeft(x, coordinate, way) : isBarred(x, outcomes, way);
    }

    /** How far a score moves a coordinate where the move is accepted. */
    private double influence(int score, int coordinate) {
        double[] zeros = new double[steps.sweep.draws()];
        double sum = 0;
        for (double[] x : draws) {
            double up = steps.step(x, Lanes.with(zeros, score, 0.25)).orElse(x)[coordinate];
            double down = steps.step(x, Lanes.with(zeros, score, -0.25)).orElse(x)[coordinate];
            if (up != x[coordinate] && down != x[coordinate]) sum += Math.abs(up - down);
        }
        return sum;
    }

    /** Whether some single score, up to this size, moves the coordinate. */
    private boolean isLeft(double[] x, int coordinate, double way) {
        double[] zeros = new double[steps.sweep.draws()];
        for (int level = LEVELS; level > 0; level--) {
            for (int i = 0; i < 2 * zeros.length; i++) {
                int j = (freeing + i / 2) % zeros.length;
                double score = (i % 2 == 0 ? -way : way) * level / LEVELS;
                if (steps.step(x, Lanes.with(zeros, j, score)).orElse(x)[coordinate] == x[coordinate]) continue;
                freeing = j;
                return true;
            }
        }
        return false;
    }

    /** Whether a test of log u fails by more than such a score would make up. Its margin is known by how it moves with u. */
    private boolean isBarred(double[] x, List<Branches.Margin> outcomes, double way) {
        double[] point = Arrays.copyOf(x, x.length + steps.sweep.draws());
        double gain = Math.log(0.5 / Statistics.normalBelow(-NEAREST));
        for (Branches.Margin outcome : outcomes) {
            double margin = outcome.applyAsDouble(point);
            if (!(margin < -way * way / 2)) continue;
            for (int j : outcome.inputs()) {
                if (j >= x.length
                        && Math.abs(outcome.applyAsDouble(Lanes.with(point, j, -NEAREST)) - margin - gain) < 1e-3)
                    return true;
            }
        }
        return false;
    }
}
