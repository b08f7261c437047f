package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** Seeks tails and poles in the rare branches of some functions, and estimates the moments of values that no run has seen. */
final class RareBranchScan {
    /** In standard deviations. A normal density underflows a little farther out. */
    private static final double REMOTE = 32;

    /** As in a {@link LineScan}, as {@code [order − 1][function]}. */
    final double[][] unseen;

    private final Field field;
    private final StateFunctions functions;
    private final Budget budget;
    private final List<Field.Line> lines;

    /** {@code seen} holds, for each function, the largest distance from its centre that a run has seen. */
    RareBranchScan(Field field, StateFunctions functions, double[] seen, Budget budget) {
        this.field = field;
        this.functions = functions;
        this.budget = budget;
        unseen = new double[2][seen.length];
        List<Field.Frame> frames = field.frames();
        List<List<Field.Line>> more = new ArrayList<>(Collections.nCopies(frames.size(), List.of()));
        budget.workers().forEach(frames.size(), i -> {
            budget.checkpoint();
            more.set(i, examine(frames.get(i), seen));
        });
        lines = new ArrayList<>(field.lines());
        more.forEach(lines::addAll);
    }

    /** Weighs a function's unseen values, and returns the lines through their {@link DominatingPoint}. */
    private List<Field.Line> examine(Field.Frame frame, double[] seen) {
        int j = frame.function();
        boolean hasRun = Double.isFinite(seen[j]);
        Optional<double[]> point =
                DominatingPoint.of(field, frame, hasRun ? seen[j] : functions.farthest(j), budget.seed());
        if (point.isEmpty()) return List.of();
        if (hasRun) weigh(j, frame.moved(new double[frame.origin().length], point.get()), seen);
        double[] top = frame.moved(frame.origin(), point.get());
        return Arrays.stream(frame.axes())
                .mapToObj(axis -> new Field.Line(top, axis))
                .toList();
    }

    /**
     * E g(X) = E g(X + δ) π(X + δ) / π(X) for any shift δ, and one to the dominating point makes the rare values common. The median
     * of the samples is not swayed by one huge weight.
     */
    private void weigh(int function, double[] shift, double[] seen) {
        double[][] moments = new double[2][ConditionalLines.DRAWS];
        for (int sample = 0; sample < ConditionalLines.DRAWS; sample++) {
            double[] before = field.logDensity(sample);
            StateFunctions.Values after = field.shifted(sample, shift, seen);
            for (int i = 0; i < before.length; i++) {
                double size = after.rows()[function][i];
                double part = size * Math.exp(after.logDensity()[i] - before[i]) / before.length;
                if (!(size > seen[function] && Double.isFinite(part))) continue;
                moments[0][sample] += part;
                moments[1][sample] += part * size;
            }
        }
        for (int order = 0; order < 2; order++) {
            Arrays.sort(moments[order]);
            unseen[order][function] = moments[order][ConditionalLines.DRAWS / 2];
        }
    }

    /** For each function, the least index of a tail on the lines, and then that of a pole. */
    double[][] indices() {
        return indices(lines);
    }

    /**
     * The least tail indices on the lines through points at which one argument of some functions is very far out. An
     * index can fall as another argument grows, as that of exp(s z) along s does with z.
     */
    double[] remoteIndices(IntPredicate which) {
        List<Field.Line> remote = new ArrayList<>();
        for (Field.Frame frame : field.frames()) {
            for (int i = 0; which.test(frame.function()) && i < 2 * frame.axes().length; i++) {
                double[] offset = Lanes.with(new double[frame.basis().length], i / 2, i % 2 == 0 ? REMOTE : -REMOTE);
                double[] point = frame.moved(frame.origin(), offset);
                for (int axis : frame.axes()) remote.add(new Field.Line(point, axis));
            }
        }
        return indices(remote)[0];
    }

    private double[][] indices(List<Field.Line> lines) {
        double[] grid = Section.grid(field.length());
        double[][][] found = new double[lines.size()][][];
        budget.workers().forEach(found.length, i -> {
            budget.checkpoint();
            Section section = field.section(lines.get(i), grid);
            double[] tails = Vectors.of(functions.count(), j -> section.index(j, functions.scales[j]));
            Poles poles = new Poles(section, at -> field.section(lines.get(i), at), functions.scales);
            found[i] = new double[][] {tails, poles.indices};
        });
        double[][] least = {TailIndex.none(functions.count()), TailIndex.none(functions.count())};
        for (double[][] line : found) {
            for (int j = 0; j < functions.count(); j++) {
                // A mass that does not yet fall belongs to a law far wider than the line is long.
                if (line[0][j] > MissingMoment.MARGIN) least[0][j] = Math.min(least[0][j], line[0][j]);
                least[1][j] = Math.min(least[1][j], line[1][j]);
            }
        }
        return least;
    }
}
