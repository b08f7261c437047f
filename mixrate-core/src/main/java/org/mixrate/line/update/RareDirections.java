package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.mixrate.line.update.ScoreMixture.Component;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** Finds where, among the scores of an update's draws, rare long steps come from. */
final class RareDirections {
    /**
     * So many draws get a component each, whatever their tails. Any other gets one unless its tails are at most normal,
     * because a sum of such draws goes farthest along its gradient.
     */
    private static final int PLAIN_AXES = 32;

    /** Nearer to a spike than this, rounding blurs a score. */
    private static final double NEAREST = 1e-12;

    /** Two directions with a larger cosine are served by one component. */
    private static final double PARALLEL = 0.99;

    private RareDirections() {}

    /**
     * The axes of the given draws and their spikes; the gradient of the next state; and those of the {@code joint}
     * directions along which the step goes farther than the axes and the gradient account for.
     */
    static List<Component> among(int[] draws, Simulator simulator, double[] states, List<Component> joint) {
        double[] tailShare = new double[simulator.draws()];
        BitSet heavierThanNormal = new BitSet();
        BitSet neededJoint = new BitSet();
        List<Component> spikes = new ArrayList<>();
        for (double x : states) {
            List<DrawProfile> profiles = new ArrayList<>();
            for (double[] others : DrawProfile.backgrounds(simulator)) {
                List<DrawProfile> axes =
                        DrawProfile.on(List.of(others), DrawProfile.axes(simulator), simulator, x, next -> next);
                profiles.addAll(axes);
                for (int j = neededJoint.nextClearBit(0); j < joint.size(); j = neededJoint.nextClearBit(j + 1)) {
                    neededJoint.set(
                            j,
                            DrawProfile.on(List.of(others), List.of(joint.get(j)), simulator, x, next -> next).stream()
                                    .anyMatch(profile -> profile.outruns(axes)));
                }
            }
            double heaviest = profiles.stream()
                    .mapToDouble(DrawProfile::logTailSquare)
                    .max()
                    .orElse(0);
            for (DrawProfile profile : profiles) {
                int d = profile.draw();
                if (Arrays.binarySearch(draws, d) < 0) continue;
                double share = Math.exp(profile.logTailSquare() - heaviest);
                if (share > tailShare[d]) tailShare[d] = share;
                if (!profile.isSubGaussian()) heavierThanNormal.set(d);
                for (double at : profile.spikes) {
                    if (spikes.stream().noneMatch(s -> s.crowdsAround(d, at)))
                        spikes.add(Component.spike(d, at, NEAREST));
                }
            }
        }
        List<Component> components = new ArrayList<>();
        Arrays.stream(draws)
                .boxed()
                .sorted(Comparator.comparingDouble(d -> -tailShare[d]))
                .forEachOrdered(d -> {
                    if (components.size() < PLAIN_AXES || heavierThanNormal.get(d)) components.add(Component.axis(d));
                });
        for (int i = 0; i < states.length && draws.length > 1; i++)
            addGradient(draws, simulator, states[i], components);
        neededJoint.stream().forEach(j -> components.add(joint.get(j)));
        components.addAll(spikes);
        return components;
    }

    private static void addGradient(int[] draws, Simulator simulator, double x, List<Component> components) {
        double[] ordinary = DrawProfile.ordinaryScores(simulator.draws());
        List<double[]> sets = new ArrayList<>();
        for (int d : draws) {
            for (int side = -1; side <= 1; side += 2) sets.add(Lanes.with(ordinary, d, ordinary[d] + 0.1 * side));
        }
        double[] next = simulator.from(x, sets);
        double[] slopes = Vectors.of(draws.length, i -> next[2 * i + 1] - next[2 * i]);
        double length = Arrays.stream(slopes).reduce(0, Math::hypot);
        if (!(length > 0 && Double.isFinite(length))) return;
        double[] direction = new double[simulator.draws()];
        for (int i = 0; i < draws.length; i++) direction[draws[i]] = slopes[i] /= length;
        if (components.stream().noneMatch(known -> Math.abs(known.of(direction)) > PARALLEL))
            components.add(Component.tails(draws, slopes));
    }
}
