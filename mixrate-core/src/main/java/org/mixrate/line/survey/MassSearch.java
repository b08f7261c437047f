package org.mixrate.line.survey;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;

/** Samples a target on geometric grids around its formula's landmarks, and again around the edges and modes found. */
final class MassSearch {
    private static final int GRID_POINTS = 4096;
    private static final int BLIND_POINTS_PER_OCTAVE = 128;
    private static final int BLIND_OCTAVES = 40;
    /** An oscillating density can have endless modes. Those this far below the bulk on the log scale are dropped. */
    private static final double RIPPLE_DEPTH = 45;

    private final Target.Evaluator evaluator;
    private final Support support;
    private final boolean ripples;
    private final DoubleList centres = new DoubleList();
    private final DoubleList breaks = new DoubleList();
    private double[] extraPoints = {};
    private LogDensityTable samples;
    private List<Support> pieces;
    private double[] modes;

    MassSearch(Target target, Target.Evaluator evaluator) {
        this.evaluator = evaluator;
        support = target.support();
        Optional<Landmarks> landmarks = target.landmarks();
        ripples = landmarks.isEmpty() || landmarks.get().periodic();
        if (landmarks.isPresent()) {
            centres.addAll(landmarks.get().centres());
            breaks.addAll(landmarks.get().breaks());
        } else extraPoints = pointsWithoutFormula();
        if (centres.size() + breaks.size() == 0 && support.contains(0)) centres.add(0);
        samples = sample();
        pieces = new PositiveIntervals(target, evaluator, samples, breaks.toSortedSet()).within(support);
        if (samples.size() == 0) throw tooNarrow(support.lower());
        modes = findModes();
        resampleIfNew();
        if (ripples) {
            extraPoints = gridOverTheMass();
            if (landmarks.isEmpty()) addHiddenBreaks(extraPoints);
            samples = sample();
            pieces = new PositiveIntervals(target, evaluator, samples, breaks.toSortedSet()).within(support);
            modes = findModes();
            resampleIfNew();
        }
        // Beside a pole, or in a support of a few doubles, no maximum stands out. The survey says what is wrong.
        if (modes.length == 0) modes = new double[] {samples.x[Math.max(0, heaviest())]};
    }

    static InputException tooNarrow(double x) {
        return new InputException("the mass near x = " + Numbers.text(x)
                + " is too narrow for double precision; shift x so that the mass lies near 0");
    }

    private double[] pointsWithoutFormula() {
        DoubleList points = new DoubleList();
        for (int k = -BLIND_OCTAVES * BLIND_POINTS_PER_OCTAVE; k <= BLIND_OCTAVES * BLIND_POINTS_PER_OCTAVE; k++) {
            double distance = Math.pow(2, (k + 0.5) / BLIND_POINTS_PER_OCTAVE);
            points.add(distance).add(-distance).add(support.lower() + distance).add(support.upper() - distance);
        }
        return points.toArray();
    }

    private void addHiddenBreaks(double[] grid) {
        for (double found : HiddenBreaks.near(evaluator, grid)) {
            double margin = 1e-3 * (grid[1] - grid[0]);
            for (Support piece : pieces) {
                if (piece.contains(found - margin) && piece.contains(found + margin)) breaks.add(found);
            }
        }
    }

    private LogDensityTable sample() {
        double[] known = breaks.toSortedSet();
        DoubleList points = GeometricGrid.around(anchors(), support);
        for (double x :
                new DoubleList().addAll(centres.toArray()).addAll(extraPoints).toArray()) {
            if (support.contains(x) && Arrays.binarySearch(known, x) < 0) points.add(x);
        }
        return new LogDensityTable(evaluator, points.toSortedSet());
    }

    private void resampleIfNew() {
        int known = anchors().length;
        for (Support piece : pieces) breaks.add(piece.lower()).add(piece.upper());
        centres.addAll(modes);
        if (anchors().length > known) samples = sample();
    }

    private double[] findModes() {
        DoubleList found = new DoubleList();
        LocalMaxima finder = new LocalMaxima(evaluator, samples, anchors(), breaks.toSortedSet());
        for (Support piece : pieces) finder.find(piece, found);
        if (!ripples) return found.toSortedSet();
        DoubleList kept = new DoubleList();
        int heaviest = heaviest();
        for (double mode : found.toSortedSet()) {
            if (!(LogDensityTable.valueAt(evaluator, mode) < samples.value[heaviest] - RIPPLE_DEPTH) || isEnd(mode)) {
                kept.add(mode);
            }
        }
        return kept.toSortedSet();
    }

    private boolean isEnd(double x) {
        return x == pieces.get(0).lower() || x == pieces.get(pieces.size() - 1).upper();
    }

    private double[] gridOverTheMass() {
        double floor = samples.value[heaviest()] - RIPPLE_DEPTH / 2;
        int first = 0;
        int last = samples.size() - 1;
        while (first < last && !isAbove(first + 1, floor)) first++;
        while (last > first && !isAbove(last - 1, floor)) last--;
        double from = samples.x[first];
        double spacing = (samples.x[last] - from) / GRID_POINTS;
        return Vectors.of(GRID_POINTS, i -> from + (i + 0.4) * spacing);
    }

    private boolean isAbove(int index, double floor) {
        return samples.value[index] > floor && Double.isFinite(samples.value[index]);
    }

    /** The sample that stands for the most mass. */
    int heaviest() {
        int heaviest = -1;
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < samples.size(); i++) {
            // No spacing makes up for more than the range of a double, and logs are dear.
            if (!(samples.value[i] > largest - 710 && Double.isFinite(samples.value[i]))) continue;
            double logMass = samples.logMass(i);
            if (heaviest < 0 || logMass > largest) {
                heaviest = i;
                largest = logMass;
            }
        }
        return heaviest;
    }

    /** Centres, modes and breaks inside the support, ascending. */
    double[] anchors() {
        DoubleList all = new DoubleList().addAll(centres.toArray()).addAll(breaks.toArray());
        return Arrays.stream(all.toSortedSet()).filter(support::contains).toArray();
    }

    /** The breaks inside the pieces. */
    double[] breaks() {
        DoubleList inside = new DoubleList();
        for (double x : breaks.toSortedSet()) {
            for (Support piece : pieces) {
                if (piece.contains(x)) inside.add(x);
            }
        }
        return inside.toArray();
    }

    LogDensityTable samples() {
        return samples;
    }

    List<Support> pieces() {
        return pieces;
    }

    double[] modes() {
        return modes;
    }
}
