package org.mixrate.coupling.pilot;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.Branches;
import org.mixrate.chain.Start;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The linear combinations of a written update's ints that no step changes, such as the number of particles under swaps.
 * A barrier between modes is crossed by rare draws or from special states, and an invariant is not. So the steps that
 * are tried have far too wide scores, start at random states as well as at draws, and take every branch that is found.
 */
final class Invariant {
    /** The projection takes the square of this in memory. */
    private static final int MOST_INTS = 1000;

    /** For each int, so many walks of so many steps are tried. An update of one random site then misses none. */
    private static final int WALKS = 4;

    private static final int WALK_STEPS = 64;

    /** A move is a vector of whole numbers, so a smaller part of it is rounding. */
    private static final double ROUNDING = 1e-6;

    private final SpaceKernel kernel;
    private final SingleSteps steps;
    private final int[] ints;

    /** Onto the combinations that no step so far has changed. */
    private final double[][] projection;

    private int remaining;

    private Invariant(SpaceKernel kernel, int[] ints, Budget budget) {
        this.kernel = kernel;
        this.ints = ints;
        steps = new SingleSteps(kernel, budget);
        projection = Matrices.identity(ints.length);
        remaining = ints.length;
    }

    static Optional<Invariant> find(SpaceKernel kernel, Reference pilot, Budget budget) {
        int[] ints =
                IntStream.range(0, kernel.dimension()).filter(kernel::isInteger).toArray();
        if (ints.length == 0 || ints.length > MOST_INTS) return Optional.empty();
        budget.progress().report("pilot run: looking for an invariant");
        Invariant found = new Invariant(kernel, ints, budget);
        int walks = WALKS * (ints.length + 16);
        double[][] draws = pilot.draws().pick(walks / 2);
        double[][] random = Starts.attempt(kernel, Start.DEFAULT, budget.streams(0, walks / 2));
        for (int i = 0; i < walks && found.remaining > 0; i++)
            found.walk(Lanes.column(i % 2 == 0 ? random : draws, i / 2), WALK_STEPS);
        if (found.remaining == 0) return Optional.empty();
        Branches branches = found.steps.sweep.branches().orElse(Branches.NONE);
        List<double[]> special = Probes.inBranches(kernel, branches, pilot, k -> true, budget);
        special.addAll(Probes.onPeaks(kernel, branches, pilot, k -> true));
        for (double[] point : special) found.steps.step(point).ifPresent(next -> found.note(point, next));
        return Optional.of(found).filter(invariant -> invariant.remaining > 0);
    }

    private double[] walk(double[] start, int count) {
        double[] x = start;
        for (int step = 0; step < count; step++) {
            double[] next = steps.step(x, steps.wideScores()).orElse(x);
            note(x, next);
            x = next;
        }
        return x;
    }

    private void note(double[] x, double[] next) {
        double[] change = change(x, next);
        if (Matrices.norm(change) < ROUNDING) return;
        double[] unit = Matrices.unit(change);
        for (int j = 0; j < ints.length; j++) Vectors.addTimes(projection[j], -unit[j], unit);
        remaining--;
    }

    /** The part of a move that no step has made. */
    private double[] change(double[] x, double[] y) {
        double[] change = new double[ints.length];
        for (int j = 0; j < ints.length; j++) {
            if (x[ints[j]] != y[ints[j]]) Vectors.addTimes(change, y[ints[j]] - x[ints[j]], projection[j]);
        }
        return change;
    }

    /** Whether it has different values in these chains. */
    boolean separates(double[][] x) {
        return IntStream.range(1, x[0].length)
                .anyMatch(i -> Matrices.norm(change(Lanes.column(x, 0), Lanes.column(x, i))) >= ROUNDING);
    }

    /** The variables that it is made of. */
    List<String> variables() {
        return IntStream.range(0, ints.length)
                .filter(j -> projection[j][j] > ROUNDING)
                .mapToObj(j -> kernel.labels().get(ints[j]).replaceFirst("\\[.*", ""))
                .distinct()
                .toList();
    }

    /** Gives these starts ints that can be reached from a draw. A walk with wide scores spreads them over all the modes. */
    void disperse(double[][] starts, double[] draw) {
        double[] x = draw.clone();
        for (int i = 0; i < starts[0].length; i++) {
            double[] end = walk(x, WALKS * (ints.length + 16));
            for (int k : ints) {
                x[k] = end[k];
                starts[k][i] = end[k];
            }
        }
    }
}
