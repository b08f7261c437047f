package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.line.update.ScoreMixture.Component;

/** Finds where, among the scores of an update's draws, rare long steps come from. */
final class RareDirections {
    private static final int MOST_AXES = 32;
    private static final int MOST_SPIKES = 8;

    /** Nearer to a spike than this, rounding blurs a score. */
    private static final double NEAREST = 1e-12;

    /** Two directions with a larger cosine are served by one component. */
    private static final double PARALLEL = 0.99;

    private RareDirections() {}

    /**
     * The axis of each of the given draws, those with the heaviest tails first if they are many; their spikes; and the
     * gradient of the next state, along which a sum or a product of draws goes farthest.
     */
    static List<Component> among(int[] draws, Simulator simulator, double[] states) {
        double[] tailShare = new double[simulator.draws()];
        List<Component> spikes = new ArrayList<>();
        for (double x : states) {
            List<DrawProfile> profiles = DrawProfile.on(DrawProfile.backgrounds(simulator), simulator, x, next -> next);
            double heaviest = profiles.stream()
                    .mapToDouble(DrawProfile::logTailSquare)
                    .max()
                    .orElse(0);
            for (DrawProfile profile : profiles) {
                int d = profile.draw();
                if (Arrays.binarySearch(draws, d) < 0) continue;
                double share = Math.exp(profile.logTailSquare() - heaviest);
                if (share > tailShare[d]) tailShare[d] = share;
                for (double at : profile.spikes()) {
                    boolean known = spikes.stream().anyMatch(s -> s.crowdsAround(d, at));
                    if (!known && spikes.size() < MOST_SPIKES) spikes.add(Component.spike(d, at, NEAREST));
                }
            }
        }
        List<Component> components = new ArrayList<>();
        Arrays.stream(draws)
                .boxed()
                .sorted(Comparator.comparingDouble(d -> -tailShare[d]))
                .limit(MOST_AXES)
                .forEach(d -> components.add(Component.tails(new int[] {d}, 1)));
        for (int i = 0; i < states.length && draws.length > 1; i++)
            addGradient(draws, simulator, states[i], components);
        components.addAll(spikes);
        return components;
    }

    private static void addGradient(int[] draws, Simulator simulator, double x, List<Component> components) {
        List<double[]> sets = new ArrayList<>();
        for (int d : draws) {
            for (int side = -1; side <= 1; side += 2) {
                double[] scores = DrawProfile.ordinaryScores(simulator.draws());
                scores[d] += 0.1 * side;
                sets.add(scores);
            }
        }
        double[] next = simulator.from(x, sets);
        double[] slopes = IntStream.range(0, draws.length)
                .mapToDouble(i -> next[2 * i + 1] - next[2 * i])
                .toArray();
        double length = Arrays.stream(slopes).reduce(0, Math::hypot);
        if (!(length > 0 && Double.isFinite(length))) return;
        double[] direction = new double[simulator.draws()];
        for (int i = 0; i < draws.length; i++) direction[draws[i]] = slopes[i] /= length;
        if (components.stream().noneMatch(known -> Math.abs(known.of(direction)) > PARALLEL))
            components.add(Component.tails(draws, slopes));
    }
}
