package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.Update;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.UpdateKernel;
import org.mixrate.math.DoubleList;

/**
 * The narrow ranges of a draw's score in which the step does something else, as under {@code abs(z - 1) < 1e-4}. They can
 * fall between the nodes of any quadrature, so they are taken from the update's formula.
 */
final class NarrowWindows {
    /** About the distance between the nodes of a panel that has not been cut. */
    private static final double NODE_SPACING = 0.25;

    /** A window is probed, and cut, at distances that shrink by this ratio. */
    private static final double RATIO = 4;

    /** Beyond these cuts on each side, a flank is either flat or slow enough for adaptive panels. */
    private static final int FLANK_CUTS = 3;

    private static final int PROBES = 20;
    private static final int MOST_SEARCHES = 64;

    /** Two scores that are this near are one place, seen through rounding. */
    private static final double SAME = 1e-9;

    private final Update update;
    private final Simulator simulator;
    private final int inner;
    private final DoubleList[] cuts;
    private final List<ScoreMixture.Component> components = new ArrayList<>();
    private boolean allLocated = true;

    NarrowWindows(Update update, Simulator simulator, int inner, int[] continuous, double[] states) {
        this.update = update;
        this.simulator = simulator;
        this.inner = inner;
        cuts = new DoubleList[simulator.draws()];
        Arrays.setAll(cuts, d -> new DoubleList());
        for (int i = 0; i < Math.min(MOST_SEARCHES, states.length * continuous.length); i++) {
            int state = i / continuous.length;
            search(continuous[i % continuous.length], states[state], states[(state + 1) % states.length]);
        }
    }

    /** For each draw, the ascending scores at which its panels must end. */
    double[][] cuts() {
        return Arrays.stream(cuts).map(DoubleList::toSortedSet).toArray(double[][]::new);
    }

    /** What an importance sample of the outer draws needs to meet their windows. */
    List<ScoreMixture.Component> components() {
        return components;
    }

    /** False if quadrature misses a window whose place moves with the state or with another draw. */
    boolean areAllLocated() {
        return allLocated;
    }

    private void search(int draw, double x, double otherState) {
        double[] scores = DrawProfile.ordinaryScores(simulator.draws());
        List<Double> landmarks = update.drawLandmarks(draw, x, scores);
        for (double at : candidates(landmarks)) {
            if (Arrays.stream(cuts[draw].toArray()).anyMatch(known -> Math.abs(known - at) < SAME)) continue;
            double[] widths = DrawProfile.backgrounds(simulator).stream()
                    .mapToDouble(others -> width(draw, x, others, at))
                    .filter(Double::isFinite)
                    .sorted()
                    .toArray();
            if (widths.length == 0) continue;
            DoubleList own = new DoubleList().add(at);
            for (double width : widths) {
                for (int k = 0; k < FLANK_CUTS; k++)
                    own.add(at - width * Math.pow(RATIO, k)).add(at + width * Math.pow(RATIO, k));
            }
            landmarks.stream()
                    .filter(edge -> Math.abs(edge - at) < NODE_SPACING)
                    .forEach(own::add);
            if (staysAt(at, draw, otherState, Arrays.stream(scores).map(s -> -s).toArray())) {
                cuts[draw].addAll(own.toArray());
                if (draw != inner) components.add(ScoreMixture.Component.spike(draw, at, widths[0] / RATIO));
            } else if (draw == inner) {
                allLocated &= isFoundWithoutCuts(x, scores, own.toSortedSet());
            } else {
                // A window that moves with the inner draw is one of that draw too, and is judged there.
                double[] moved = scores.clone();
                moved[inner] = -moved[inner];
                allLocated &= !staysAt(at, draw, x, moved);
            }
        }
    }

    /** A window lies around a landmark, or between two. */
    private static List<Double> candidates(List<Double> landmarks) {
        List<Double> all = new ArrayList<>(landmarks);
        for (int i = 1; i < landmarks.size(); i++) {
            if (landmarks.get(i) - landmarks.get(i - 1) < NODE_SPACING)
                all.add(landmarks.get(i) / 2 + landmarks.get(i - 1) / 2);
        }
        return all;
    }

    private boolean staysAt(double at, int draw, double x, double[] scores) {
        return candidates(update.drawLandmarks(draw, x, scores)).stream().anyMatch(s -> Math.abs(s - at) < SAME);
    }

    /**
     * The distance from a score at which a change on both sides adds most to the variance of the next state; +∞ if that
     * is a distance that the nodes of a panel see, as at a kink, a cusp or a single jump.
     */
    private double width(int draw, double x, double[] others, double at) {
        List<double[]> sets = new ArrayList<>();
        for (int k = -PROBES; k <= PROBES; k++) {
            double[] set = others.clone();
            set[draw] = at + Math.signum(k) * NODE_SPACING * Math.pow(RATIO, 1 - Math.abs(k));
            sets.add(set);
        }
        double[] next = simulator.from(x, sets);
        double trend = (next[PROBES + 1] - next[PROBES - 1]) / (2 * NODE_SPACING);
        double rounding = SAME * (Math.abs(next[PROBES + 1]) + Math.abs(x));
        double most = 0;
        double width = Double.POSITIVE_INFINITY;
        for (int k = 2; k <= PROBES; k++) {
            double away = NODE_SPACING * Math.pow(RATIO, 1 - k);
            double left = next[PROBES - k] - next[PROBES - k + 1] - trend * (RATIO - 1) * away;
            double right = next[PROBES + k] - next[PROBES + k - 1] + trend * (RATIO - 1) * away;
            double change = Math.min(Math.abs(left), Math.abs(right));
            if (change > rounding && change * change * away > most) {
                most = change * change * away;
                if (k > 2) width = away;
            }
        }
        return width;
    }

    /** Quadrature finds a window by itself if a condition or a slowly falling flank leads to it. */
    private boolean isFoundWithoutCuts(double x, double[] scores, double[] innerCuts) {
        double[][] with = new double[scores.length][0];
        with[inner] = innerCuts;
        double cut = meanSquare(x, scores, with);
        double uncut = meanSquare(x, scores, new double[scores.length][0]);
        return !(Math.abs(cut - uncut) > Accuracy.UNRESOLVED * cut);
    }

    private double meanSquare(double x, double[] scores, double[][] cutsOfDraws) {
        OneStepLaw stepLaw = new UpdateKernel(update, inner, UpdateKernel.Outer.Points.single(scores), cutsOfDraws)
                .at(new double[] {x}, new Accuracy(1e-7))[0];
        return stepLaw.moment(2);
    }
}
