package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;
import org.mixrate.line.kernel.LineKernel;
import org.mixrate.line.kernel.UpdateKernel;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.reason.Reason;

/** How a written update is to be analysed: a survey of where its mass is, and one kernel or several random ones. */
public final class UpdatePlan {
    private static final int REPLICATES = 6;

    /** The pairs of plain points in the sample from which a rule is thinned. */
    private static final int PAIRS = 256;

    private static final int MOST_STATES = 12;

    private final Update update;
    private final Survey survey;
    private final int inner;
    private final int[] outer;
    private final boolean swappable;
    private final Simulator simulator;
    private final double[] states;
    private final StepTails tails;
    private final NarrowWindows windows;
    private @Nullable ScoreMixture mixture;

    /** Refuses an update that fails from an ordinary state. */
    public UpdatePlan(Update update) {

        this.update = update;
        UpdateProbe probe = new UpdateProbe(update);
        List<Attractors.Attractor> attractors = new ArrayList<>(new Attractors(update, probe).find());
        boolean circular = update.support().circular();
        // The drift along the line need not show where wrapped steps gather, so the whole circle gets a mesh.
        if (circular) attractors.add(new Attractors.Attractor(0, Math.PI));
        int[] continuous = IntStream.range(0, update.draws().size())
                .filter(d -> update.draws().get(d) == Update.Draw.CONTINUOUS)
                .toArray();
        InnerDraw choice = new InnerDraw(update, attractors);
        inner = choice.among(continuous);
        outer = Arrays.stream(continuous).filter(d -> d != inner).toArray();
        swappable = outer.length == 1 && !choice.missesAJump(outer[0], continuous);
        simulator = new Simulator(update, inner);
        states = tellingStates(update, attractors);
        windows = new NarrowWindows(update, simulator, inner, continuous, states);
        tails = new StepTails(simulator, states, windows.components);
        survey = new Survey(
                new SurrogateDensity(update, attractors, circular || tails.hasMoment(states[0], next -> next, 1)));
    }

    /**
     * The states at which the draws are examined: the first attractor, points near it and far from it on each side, the
     * other attractors, each side of the breaks, and the centres of the formula.
     */
    private static double[] tellingStates(Update update, List<Attractors.Attractor> attractors) {
        Attractors.Attractor first = attractors.get(0);
        Support support = update.support();
        DoubleList states = new DoubleList();
        for (double sds : new double[] {-2, 2, -100, 100}) {
            double x = first.centre() + sds * first.sd();
            double end = sds < 0 ? support.lower() : support.upper();
            states.add(support.contains(x) ? x : end + (first.centre() - end) / (sds * sds));
        }
        for (Attractors.Attractor attractor : attractors.subList(1, attractors.size())) states.add(attractor.centre());
        for (Landmarks landmarks : update.landmarks().stream().toList()) {
            for (double x : landmarks.breaks()) states.add(x - first.sd() / 8).add(x + first.sd() / 8);
            states.addAll(landmarks.centres());
        }
        return DoubleStream.concat(
                        DoubleStream.of(first.centre()),
                        Arrays.stream(states.toArray()).filter(support::contains))
                .distinct()
                .limit(MOST_STATES)
                .toArray();
    }

    /** Why no step can be computed, if that is so. */
    public Optional<Reason> limitation() {
        return windows.limitation();
    }

    public StepTails tails() {
        return tails;
    }

    public Survey survey() {
        return survey;
    }

    /** One kernel for up to two continuous draws; for more, independent randomisations of a quasi-Monte Carlo rule. */
    public List<LineKernel> kernels(long seed) {
        int size = update.draws().size();
        if (limitation().isPresent()) return List.of(UpdateKernel.unresolved());
        double[][] cuts = windows.cuts();
        if (outer.length == 1)
            return List.of(new UpdateKernel(update, inner, new UpdateKernel.Outer.Adaptive(outer[0], swappable), cuts));
        UpdateKernel withoutOuter =
                new UpdateKernel(update, inner, UpdateKernel.Outer.Points.single(new double[size]), cuts);
        if (outer.length == 0) return List.of(withoutOuter);
        SplittableRandom random = new SplittableRandom(seed);
        List<LineKernel> kernels = new ArrayList<>();
        for (int i = 0; i < REPLICATES; i++) {
            long ownSeed = random.nextLong();
            kernels.add(new DeferredKernel(() -> {
                SplittableRandom own = new SplittableRandom(ownSeed);
                return new UpdateKernel(
                        update, inner, OuterRule.of(mixture().sample(PAIRS, own), withoutOuter, states, own), cuts);
            }));
        }
        return kernels;
    }

    private synchronized ScoreMixture mixture() {
        if (mixture == null) {
            List<ScoreMixture.Component> joint = JointTails.among(outer, simulator, states, OuterRule.FARTHEST);
            List<ScoreMixture.Component> components =
                    new ArrayList<>(RareDirections.among(outer, simulator, states, joint));
            for (ScoreMixture.Component window : windows.components) {
                if (!window.involves(inner) && Math.abs(window.spike()) < OuterRule.FARTHEST) components.add(window);
            }
            mixture = new ScoreMixture(update.draws().size(), outer, new int[0], components, OuterRule.FARTHEST);
        }
        return mixture;
    }
}
