package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Support;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.line.survey.TailSlope;
import org.mixrate.line.update.ScoreMixture.Component;

/**
 * The steps of an update down to a probability of 1e-300, by importance sampling. Quadrature stops near 1e-14, and so
 * cannot tell what still rarer steps add to a moment. Safe to share.
 */
public final class StepTails {

    /** A step that leaves only this share of the way to an end shows that the steps crowd toward it. */
    private static final double CROWDED = 1e-8;

    private static final int PAIRS = 128;

    /** A slope can be read if an ulp of the landing is below this share of the gap between the starts, by judgement. */
    private static final double READABLE = 1e-3;

    private final Simulator simulator;
    private final double[] states;
    private final List<Component> joint;
    private final List<Component> windows;
    private ScoreMixture.@Nullable Sample sample;

    /** {@code windows} are the narrow and the far features of single draws. */
    StepTails(Simulator simulator, double[] states, List<Component> windows) {
        this.simulator = simulator;
        this.states = states;
        this.windows = windows;
        joint = JointTails.among(IntStream.range(0, simulator.draws()).toArray(), simulator, states, Scores.FARTHEST);
    }

    private synchronized ScoreMixture.Sample sample() {
        if (sample == null) {
            int[] gates = simulator.gates();
            int[] others = IntStream.range(0, simulator.draws())
                    .filter(d -> Arrays.binarySearch(gates, d) < 0)
                    .toArray();
            List<Component> components = new ArrayList<>(RareDirections.among(others, simulator, states, joint));
            components.addAll(windows);
            sample = new ScoreMixture(simulator.draws(), others, gates, components, Scores.FARTHEST)
                    .sample(simulator.draws() > 1 ? 4 * PAIRS : PAIRS, new SplittableRandom(4));
        }
        return sample;
    }

    /** Whether a function of the next state from x has a finite absolute moment of this order. */
    public boolean hasMoment(double x, DoubleUnaryOperator function, int order) {
        List<double[]> backgrounds = DrawProfile.jointBackgrounds(simulator);
        // A window of one draw is a gate too: the tail of another may act only inside it.
        for (Component window : windows) backgrounds.add(window.through(backgrounds.get(0), window.spike()));
        double least = order + TailSlope.INDEX_MARGIN;
        for (DrawProfile axis : DrawProfile.on(backgrounds, DrawProfile.axes(simulator), simulator, x, function)) {
            if (!(axis.tailIndex() > least)) return false;
            for (Component window : windows) {
                if (window.involves(axis.draw()) && axis.indexAtPole(window.spike()) <= least) return false;
            }
        }
        return DrawProfile.on(backgrounds, joint, simulator, x, function).stream()
                .allMatch(profile -> profile.tailIndex() > least);
    }

    /** The attractors of the update and the places at which its formula changes, where its tails may change too. */
    public DoubleStream tellingStates() {
        return Arrays.stream(states);
    }

    /** The name of the draw whose moves beyond a distance add most to a typical step, if they add more than {@code least}. */
    public Optional<String> drawThatReaches(double distance, double least) {
        List<double[]> ordinary = List.of(DrawProfile.ordinaryScores(simulator.draws()));
        return DrawProfile.on(ordinary, DrawProfile.axes(simulator), simulator, states[0], next -> next).stream()
                .filter(profile -> profile.meanBeyond(distance) > least)
                .max(Comparator.comparingDouble(profile -> profile.meanBeyond(distance)))
                .map(profile -> simulator.update.drawName(profile.draw()));
    }

    public StepSample from(double x) {
        return new StepSample(simulator.from(x, sample().scores()), sample().logWeights());
    }

    /** The steps that the quadrature of a one-step law left out: those from rare scores that land outside its range. */
    public StepSample beyond(OneStepLaw stepLaw) {
        StepSample all = from(stepLaw.x());
        double[] landings = all.landings().clone();
        Support support = simulator.update.support();
        takeOffEnd(support.lower(), stepLaw.x(), landings);
        takeOffEnd(support.upper(), stepLaw.x(), landings);
        for (int i = 0; i < landings.length; i++) {
            double move = landings[i] - stepLaw.x();
            boolean rare = all.logWeights()[i] < Scores.logTail(Scores.FOLLOWED);
            if (!rare || (move >= stepLaw.lowest() && move <= stepLaw.highest())) landings[i] = Double.NaN;
        }
        return new StepSample(landings, all.logWeights());
    }

    /**
     * Where steps crowd toward an end of the support, the rarest are rounded onto it, and a function such as logit would
     * be infinite there. They are moved to the nearest landing that is inside. An atom at the end has no such neighbour.
     */
    private static void takeOffEnd(double end, double x, double[] landings) {
        if (Double.isInfinite(end)) return;
        Optional<Double> nearest = Arrays.stream(landings)
                .filter(y -> y != end && Math.abs(y - end) < CROWDED * Math.abs(x - end))
                .boxed()
                .min(Comparator.comparingDouble(y -> Math.abs(y - end)));
        for (int i = 0; i < landings.length && nearest.isPresent(); i++) {
            if (landings[i] == end) landings[i] = nearest.get();
        }
    }

    /** What those steps add to W_g: the mean of g(T) |ΔT / Δx| / g(x), on common scores from x and a neighbour. */
    public double omittedFromW(OneStepLaw stepLaw, double neighbour, Weighting weighting) {
        StepSample omitted = beyond(stepLaw);
        double[] others = from(neighbour).landings();
        double[] terms = new double[others.length];
        double apart = Math.abs(neighbour - stepLaw.x());
        for (int i = 0; i < terms.length; i++) {
            double landing = omitted.landings()[i];
            if (!Double.isFinite(landing + others[i])) continue;
            // Where rounding hides the slope, the long jump is a term that is added, and leaves a slope of about 1.
            double change = Math.abs(others[i] - landing);
            double slope = change > 16 * Math.ulp(landing) || Math.ulp(landing) < READABLE * apart ? change / apart : 1;
            terms[i] = Math.exp(omitted.logWeights()[i]
                    + Math.log(slope)
                    + weighting.logAt(landing)
                    - weighting.logAt(stepLaw.x()));
        }
        return Arrays.stream(terms).sum();
    }
}
