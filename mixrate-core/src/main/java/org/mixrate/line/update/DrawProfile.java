package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.line.update.ScoreMixture.Component;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * A function of the next state along a line of scores, with the state held fixed. The line is the axis of one draw, or
 * a direction from {@link JointTails}. By Tonelli's theorem a moment that is infinite along such lines is infinite.
 */
final class DrawProfile {
    private static final double SPACING = 0.5;
    private static final int MIDDLE = (int) (Scores.FARTHEST / SPACING);

    /** Keeps the grid off round scores, where poles tend to be. */
    private static final double OFFSET = 0.0137;

    /** A gate is also held at this score and at its opposite, which give its rare outcomes. */
    private static final double RARE_OUTCOME = 8;

    /** A plain sample of a thousand points has hardly any beyond this score. */
    private static final double TAIL = 3;

    /** A line on which the step fails before this score shows nothing of a tail. */
    private static final double SHORTEST = 6;

    private static final int ZOOM = 8;
    private static final double NEAR_POLE = 1e-10;
    private static final double OFF_POLE = 1e-6;

    private final Simulator simulator;
    private final double x;
    private final double[] others;
    private final Component line;
    private final DoubleUnaryOperator function;
    private final double typical;

    /** The distance of the function from its typical value, at each score of the grid. */
    private final double[] size;

    /** The scores at which the function has a pole or a narrow peak. */
    final List<Double> spikes = new ArrayList<>();

    /** Those at scores that no quadrature follows. They matter only to whether a moment exists. */
    private final List<Double> farSpikes = new ArrayList<>();

    private DrawProfile(Simulator simulator, double x, double[] others, Component line, DoubleUnaryOperator function) {
        this.simulator = simulator;
        this.x = x;
        this.others = others;
        this.line = line;
        this.function = function;
        typical = function.applyAsDouble(simulator.from(x, List.of(others))[0]);
        size = sizes(IntStream.rangeClosed(0, 2 * MIDDLE)
                .mapToDouble(DrawProfile::score)
                .toArray());
        locateSpikes(i -> Math.abs(score(i)) < RARE_OUTCOME, spikes);
        locateSpikes(i -> Math.abs(score(i)) >= RARE_OUTCOME, farSpikes);
    }

    private void locateSpikes(IntPredicate among, List<Double> found) {
        IntStream.range(1, 2 * MIDDLE)
                .filter(i -> among.test(i) && size[i] > size[i - 1] && size[i] > size[i + 1])
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -size[i]))
                .forEach(i -> locateSpike(i, found));
    }

    /** Along each line, on each background that holds none of the line's draws at a rare outcome. */
    static List<DrawProfile> on(
            List<double[]> backgrounds,
            List<Component> lines,
            Simulator simulator,
            double x,
            DoubleUnaryOperator function) {
        List<DrawProfile> profiles = new ArrayList<>();
        for (double[] others : backgrounds) {
            for (Component line : lines) {
                if (Arrays.stream(line.draws()).allMatch(d -> Math.abs(others[d]) < RARE_OUTCOME))
                    profiles.add(new DrawProfile(simulator, x, others, line, function));
            }
        }
        return profiles;
    }

    static List<Component> axes(Simulator simulator) {
        return IntStream.range(0, simulator.draws()).mapToObj(Component::axis).toList();
    }

    /**
     * A background gives the scores at which the other draws are held. These are ordinary scores for all draws, and
     * then the same with each gate at its rare outcomes.
     */
    static List<double[]> backgrounds(Simulator simulator) {
        double[] ordinary = ordinaryScores(simulator.draws());
        List<double[]> backgrounds = new ArrayList<>(List.of(ordinary));
        for (int gate : simulator.gates()) {
            for (int side = -1; side <= 1; side += 2) {
                backgrounds.add(Lanes.with(ordinary, gate, side * RARE_OUTCOME));
            }
        }
        return backgrounds;
    }

    /** Those, and every way to hold the gates at rare outcomes together, since a tail may wait behind several. */
    static List<double[]> jointBackgrounds(Simulator simulator) {
        List<double[]> backgrounds = backgrounds(simulator);
        int[] gates = simulator.gates();
        int count = gates.length;
        for (int sides = 0; count > 1 && sides < 1 << count; sides++) {
            double[] rare = ordinaryScores(simulator.draws());
            for (int i = 0; i < count; i++) rare[gates[i]] = (sides >> i & 1) == 0 ? -RARE_OUTCOME : RARE_OUTCOME;
            backgrounds.add(rare);
        }
        return backgrounds;
    }

    /** Scores from 0.3 to 0.7 that all differ, so that no factor or difference of draws vanishes. */
    static double[] ordinaryScores(int draws) {
        return Vectors.of(draws, d -> 0.3 + 0.4 * (d * Math.sqrt(2) % 1));
    }

    private static double score(int index) {
        return (index - MIDDLE) * SPACING + OFFSET;
    }

    private double[] sizes(double... scores) {
        List<double[]> sets = new ArrayList<>();
        for (double score : scores) sets.add(line.through(others, score));
        double[] sizes = simulator.from(x, sets);
        for (int i = 0; i < sizes.length; i++) {
            if (!Double.isNaN(sizes[i])) sizes[i] = Math.abs(function.applyAsDouble(sizes[i]) - typical);
        }
        return sizes;
    }

    /** Narrows a local maximum down, and keeps it if it is over twice as high as the grid showed. */
    private void locateSpike(int index, List<Double> found) {
        double at = score(index);
        double height = size[index];
        double[] scores = new double[2 * ZOOM + 1];
        for (double step = SPACING / ZOOM; step > 1e-4 * NEAR_POLE; step /= ZOOM) {
            for (int j = 0; j < scores.length; j++) scores[j] = at + (j - ZOOM) * step;
            double[] sizes = sizes(scores);
            for (int j = 0; j < scores.length; j++) {
                if (sizes[j] > height) {
                    height = sizes[j];
                    at = scores[j];
                }
            }
        }
        if (height > 2 * size[index]) found.add(at);
    }

    /** For a profile along an axis. */
    int draw() {
        return line.draws()[0];
    }

    /** Whether the function grows no faster than its score does, so that its tails are at most normal. */
    boolean isSubGaussian() {
        double slope = 0;
        for (int i = 1; i < size.length; i++) {
            if (Math.abs(score(i)) < TAIL) slope = Math.max(slope, Math.abs(size[i] - size[i - 1]) / SPACING);
        }
        for (int i = 0; i < size.length; i++) {
            if (size[i] > slope * (Math.abs(score(i)) + 1)) return false;
        }
        return true;
    }

    /**
     * Whether it goes over twice as far, at some probability, as the root sum of squares of the profiles along the
     * axes. That sum is how far a linear step goes along its gradient.
     */
    boolean outruns(List<DrawProfile> axes) {
        for (int i = 0; i < size.length; i++) {
            double linear = 0;
            for (DrawProfile axis : axes) {
                double reach = Math.max(axis.size[i], axis.size[size.length - 1 - i]);
                if (!Double.isNaN(reach)) linear = Math.hypot(linear, reach);
            }
            if (Math.abs(score(i)) > TAIL && size[i] > 2 * linear) return true;
        }
        return false;
    }

    /**
     * The order from which moments are infinite because of a pole at this score; +∞ if there is none. Second
     * differences remove the smooth part of the step, which would hide a pole with a tiny factor.
     */
    double indexAtPole(double at) {
        double ratio = Math.sqrt(OFF_POLE / NEAR_POLE);
        double index = Double.POSITIVE_INFINITY;
        for (int side = -1; side <= 1; side += 2) {
            double[] logBend = new double[3];
            for (int k = 0; k < 3; k++) {
                double away = side * NEAR_POLE * Math.pow(ratio, k);
                double[] sizes = sizes(at + away, at + 2 * away, at + 3 * away);
                logBend[k] = Math.log(Math.abs(sizes[0] - 2 * sizes[1] + sizes[2]));
            }
            double growth = Math.min(logBend[0] - logBend[1], logBend[1] - logBend[2]);
            if (growth > 0 && Double.isFinite(logBend[0] + logBend[2]))
                index = Math.min(index, Math.log(ratio) / growth);
        }
        return index;
    }

    /** The order from which its moments are infinite, by the power law that it follows at the ends and at its poles. */
    double tailIndex() {
        double index = Math.min(indexAtEnd(-1), indexAtEnd(1));
        for (double spike : Stream.concat(spikes.stream(), farSpikes.stream()).toList()) {
            double[] sizes = sizes(spike - NEAR_POLE, spike + NEAR_POLE, spike - OFF_POLE, spike + OFF_POLE);
            double growth = Math.log(Math.max(sizes[0], sizes[1]) / Math.max(sizes[2], sizes[3]));
            if (growth > 0) index = Math.min(index, Math.log(OFF_POLE / NEAR_POLE) / growth);
        }
        return index;
    }

    /** Read over the last quarter of the scores at which the function is finite. */
    private double indexAtEnd(int side) {
        int last = 0;
        while (last < MIDDLE && Double.isFinite(size[MIDDLE + side * (last + 1)])) last++;
        int earlier = 3 * last / 4;
        double growth = Math.log(largestUpTo(side, last) / largestUpTo(side, earlier));
        if (last * SPACING < SHORTEST || !(growth > 0 && Double.isFinite(growth))) return Double.POSITIVE_INFINITY;
        return (Scores.logTail(side * score(MIDDLE + side * earlier))
                        - Scores.logTail(side * score(MIDDLE + side * last)))
                / growth;
    }

    private double largestUpTo(int side, int last) {
        double largest = 0;
        for (int i = 0; i <= last; i++) largest = Math.max(largest, size[MIDDLE + side * i]);
        return largest;
    }

    /** About what the values that are farther than this from the typical one add to the function's mean distance from it. */
    double meanBeyond(double distance) {
        double largest = 0;
        for (int i = 0; i < size.length; i++) {
            if (size[i] > distance && Double.isFinite(size[i]))
                largest = Math.max(largest, size[i] * Math.exp(Scores.logTail(Math.abs(score(i)))));
        }
        return largest;
    }

    /** About the log of what the tails of the draw add to the function's mean square. */
    double logTailSquare() {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < size.length; i++) {
            if (Math.abs(score(i)) > TAIL && Double.isFinite(size[i]))
                largest = Math.max(largest, 2 * Math.log(size[i]) + Scores.logDensity(score(i)));
        }
        return largest;
    }
}
