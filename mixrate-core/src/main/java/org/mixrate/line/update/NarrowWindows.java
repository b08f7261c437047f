package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Update;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.UpdateKernel;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.Reason;
import org.mixrate.reason.UpdateReason;

/**
 * The ranges of a draw's score in which the step does something else, as under {@code abs(z - 1) < 1e-4}. They can fall
 * between the points of any quadrature or sample, so they are taken from the update's formula, for every draw and at
 * every score. A window at a fixed place gets cuts for quadrature and a component for importance sampling. Any other
 * window must be negligible or be found by quadrature unaided, or else no figure is given.
 */
final class NarrowWindows {
    /** About the distance between the nodes of a panel that has not been cut. */
    private static final double NODE_SPACING = 0.25;

    /** A window is probed, and cut, at distances that shrink by this ratio. */
    private static final double RATIO = 4;

    /** Beyond these cuts on each side, a flank is either flat or slow enough for adaptive panels. */
    private static final int FLANK_CUTS = 3;

    private static final int PROBES = 20;

    /** The tolerance of the quadrature that tests a moving window. It does not see one that is less likely. */
    private static final double TOLERANCE = 1e-7;

    /** Far out the points of a sample lie several scores apart. Probes from this distance find windows up to 1 wide. */
    private static final double FAR_REACH = 16;

    /** Two scores that are this near are one place, seen through rounding. */
    private static final double SAME = 1e-9;

    private final Update update;
    private final Simulator simulator;
    private final int inner;
    private final DoubleList[] cuts;
    /** What an importance sample needs to meet the windows at fixed places. */
    final List<ScoreMixture.Component> components = new ArrayList<>();

    private @Nullable Reason limitation;

    /**
     * @param width the distance from the window's centre at which it adds most to the variance of the next state
     * @param square about what it adds to that variance, per unit of the density of the scores
     */
    private record Window(double width, double square) {}

    NarrowWindows(Update update, Simulator simulator, int inner, int[] continuous, double[] states) {
        this.update = update;
        this.simulator = simulator;
        this.inner = inner;
        cuts = new DoubleList[simulator.draws()];
        Arrays.setAll(cuts, d -> new DoubleList());
        List<List<Double>> places = new ArrayList<>(Collections.nCopies(simulator.draws(), List.of()));
        for (int state = 0; state < states.length; state++) {
            for (int draw : continuous) {
                if (limitation != null) return;
                List<Double> landmarks =
                        update.drawLandmarks(draw, states[state], DrawProfile.ordinaryScores(simulator.draws()));
                if (state == 0) places.set(draw, landmarks);
                if (!landmarks.isEmpty()) search(draw, landmarks, states[state], states[(state + 1) % states.length]);
            }
        }
        if (places.stream().filter(own -> !own.isEmpty()).count() < 2) return;
        for (Update.Interaction interaction : simulator.interactions()) {
            for (int sense = -1; sense <= 1; sense += 2) searchJointly(interaction, sense, places, states);
        }
    }

    /** For each draw, the ascending scores at which its panels must end. */
    double[][] cuts() {
        return Arrays.stream(cuts).map(DoubleList::toSortedSet).toArray(double[][]::new);
    }

    /** Why some window cannot be integrated, if that is so. */
    Optional<Reason> limitation() {
        return Optional.ofNullable(limitation);
    }

    private void search(int draw, List<Double> landmarks, double x, double otherState) {
        double[] scores = DrawProfile.ordinaryScores(simulator.draws());
        List<Double> elsewhere = null;
        for (double at : candidates(landmarks)) {
            if (components.stream().anyMatch(known -> known.involves(draw) && Math.abs(known.spike() - at) < SAME))
                continue;
            // Beyond the reach of quadrature, every landmark is sampled, whatever its width.
            boolean far = Math.abs(at) > Scores.FOLLOWED;
            List<Window> windows = windows(draw, x, at, NODE_SPACING);
            DoubleList own = cutsAround(at, windows, landmarks);
            boolean narrow = !windows.isEmpty();
            if (!far && !narrow) continue;
            if (elsewhere == null)
                elsewhere = candidates(update.drawLandmarks(draw, otherState, Vectors.map(scores, s -> -s)));
            if (contains(elsewhere, at)) {
                if (narrow && Math.abs(at) < OuterRule.FARTHEST) cuts[draw].addAll(own.toArray());
                components.add(ScoreMixture.Component.spike(
                        draw, at, (narrow ? windows.get(0).width : 1 / Math.abs(at)) / RATIO));
                continue;
            }
            if (!narrow) windows = windows(draw, x, at, FAR_REACH);
            if (!windows.isEmpty() && !isCountedThoughMoving(draw, x, at, windows, own))
                limitation = UpdateReason.MOVING_NARROW_WINDOW.of();
        }
    }

    private static DoubleList cutsAround(double at, List<Window> windows, List<Double> landmarks) {
        DoubleList own = new DoubleList().add(at);
        for (Window window : windows) {
            for (int k = 0; k < FLANK_CUTS; k++)
                own.add(at - window.width * Math.pow(RATIO, k)).add(at + window.width * Math.pow(RATIO, k));
        }
        landmarks.stream().filter(edge -> Math.abs(edge - at) < NODE_SPACING).forEach(own::add);
        return own;
    }

    private boolean isCountedThoughMoving(int draw, double x, double at, List<Window> windows, DoubleList own) {
        double[] scores = DrawProfile.ordinaryScores(simulator.draws());
        double density = Math.exp(Scores.logDensity(at));
        if (density * windows.get(0).width < TOLERANCE) {
            double square =
                    density * windows.stream().mapToDouble(Window::square).max().orElseThrow();
            return !(square > Accuracy.UNRESOLVED * meanSquare(x, scores, new double[scores.length][0]));
        }
        if (draw == inner) return isFoundWithoutCuts(x, scores, own.toSortedSet());
        // A window that moves with the inner draw is one of that draw too, and is judged there.
        scores[inner] = -scores[inner];
        return !contains(candidates(update.drawLandmarks(draw, x, scores)), at);
    }

    /**
     * A window or a pole may open only when several draws are at their landmarks, as in 1 / (z₁² + z₂²). Each draw of a
     * subexpression is moved to the landmark that makes it most extreme, and the step is probed from there.
     */
    private void searchJointly(Update.Interaction interaction, int sense, List<List<Double>> places, double[] states) {
        List<Integer> held = interaction.draws().stream()
                .filter(d -> !places.get(d).isEmpty())
                .toList();
        if (held.size() < 2) return;
        double[] point = DrawProfile.ordinaryScores(simulator.draws());
        for (int draw : held) {
            List<double[]> sets = new ArrayList<>();
            for (double at : places.get(draw))
                sets.add(ScoreMixture.Component.axis(draw).through(point, at));
            double[] values = simulator.values(interaction.function(), states[0], sets);
            int best = 0;
            for (int i = 1; i < values.length; i++) {
                if (sense * values[i] > sense * values[best]) best = i;
            }
            point = sets.get(best);
        }
        for (int draw : held) {
            Window window = window(draw, states[0], point, point[draw], NODE_SPACING, held.size());
            if (window != null
                    && windows(draw, states[0], point[draw], NODE_SPACING).isEmpty())
                limitation = UpdateReason.JOINT_NARROW_WINDOW.of();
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

    private static boolean contains(List<Double> places, double at) {
        return places.stream().anyMatch(place -> Math.abs(place - at) < SAME);
    }

    /** Those that show at a score on some background, the narrowest first. */
    private List<Window> windows(int draw, double x, double at, double reach) {
        List<Window> windows = new ArrayList<>();
        for (double[] others : DrawProfile.backgrounds(simulator)) {
            Window window = window(draw, x, others, at, reach, 1);
            if (window != null) windows.add(window);
        }
        windows.sort(Comparator.comparingDouble(Window::width));
        return windows;
    }

    /**
     * Probes for a change on both sides of a score, at distances that shrink from {@code reach}. A distance r has a
     * probability in proportion to r to the given dimension. Null if the largest distances add most to the variance, as
     * at a kink, a cusp or a single jump.
     */
    private @Nullable Window window(int draw, double x, double[] others, double at, double reach, int dimension) {
        List<double[]> sets = new ArrayList<>();
        for (int k = -PROBES; k <= PROBES; k++) {
            sets.add(Lanes.with(others, draw, at + Math.signum(k) * reach * Math.pow(RATIO, 1 - Math.abs(k))));
        }
        double[] next = simulator.from(x, sets);
        double trend = (next[PROBES + 1] - next[PROBES - 1]) / (2 * reach);
        double rounding = SAME * (Math.abs(next[PROBES + 1]) + Math.abs(x));
        double most = 0;
        Window window = null;
        for (int k = 2; k <= PROBES; k++) {
            double away = reach * Math.pow(RATIO, 1 - k);
            double left = next[PROBES - k] - next[PROBES - k + 1] - trend * (RATIO - 1) * away;
            double right = next[PROBES + k] - next[PROBES + k - 1] + trend * (RATIO - 1) * away;
            double change = Math.min(Math.abs(left), Math.abs(right));
            double square = change * change * Math.pow(away, dimension);
            if (change > rounding && square > most) {
                most = square;
                if (k > 2) window = new Window(away, square);
            }
        }
        return window;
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
                .at(new double[] {x}, new Accuracy(TOLERANCE))[0];
        return stepLaw.moment(2);
    }
}
