package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * Adds points about every peak of a {@link ScaleProfile}, since the scale of a thousand effects is known to 2%. If another part
 * may compete with the top, the points are replaced by {@link NestedMarginal}s, which cost about ten times as much.
 */
final class ProfileRefinement {
    /** The points about a peak are halved so often, or until the density falls by less than the next figure between them. */
    private static final int MOST_HALVINGS = 8;

    private static final double RESOLVED = 0.5;

    /** A part of the profile competes with the top if it is lower by less than this. */
    private static final double RIVAL = 12;

    /** A walk has levelled off where only a prior is likely to give its slope. */
    private static final double LEVELLED = 8;

    /** A tail that the other scales would raise by less than this is left as it is. */
    private static final double MISLED = 2;

    private final ScaleProfile profile;
    private final List<Marginal> points;
    private final NestedMarginal nested;

    ProfileRefinement(ScaleProfile profile, NestedMarginal nested) {
        this.profile = profile;
        this.nested = nested;
        points = profile.points;
    }

    /** {@code plain} gives a further point like those that the profile has. Returns whether it replaced them. */
    boolean run(Function<double[], Optional<Marginal>> plain) {
        resolvePeaks(plain);
        int top = profile.highest(0, points.size());
        int[] rivals = rivals(top);
        if (rivals.length == 0) return false;
        Optional<Marginal> summit = nested.at(points.get(top).x())
                .filter(found -> Arrays.stream(rivals).anyMatch(i -> competes(i, top, found)));
        summit.ifPresent(found -> correct(top, found));
        return summit.isPresent();
    }

    private boolean competes(int i, int top, Marginal summit) {
        double rough = profile.height(i) - profile.height(top);
        return nested.at(points.get(i).x())
                .map(point -> point.logDensity() - summit.logDensity())
                .filter(close -> close > -RIVAL && (isPeak(i) || close > rough + MISLED))
                .isPresent();
    }

    /** The highest other peaks, and on each side both ends of the part in which the walk has levelled off. */
    private int[] rivals(int top) {
        IntStream.Builder rivals = IntStream.builder();
        Statistics.descending(Vectors.of(points.size(), profile::height))
                .filter(i -> i != top && isPeak(i))
                .limit(2)
                .forEach(rivals);
        for (int side : new int[] {-1, 1}) {
            int[] level = IntStream.range(1, points.size() - 1)
                    .filter(i -> side * (profile.place(i) - profile.place(top)) > 2
                            && Math.min(Math.abs(profile.slope(i)), Math.abs(profile.slope(i + 1))) < LEVELLED)
                    .toArray();
            if (level.length > 0) rivals.add(level[0]).add(level[level.length - 1]);
        }
        return rivals.build()
                .distinct()
                .filter(i -> profile.height(i) > profile.height(top) - ScaleProfile.DEPTH)
                .toArray();
    }

    private boolean isPeak(int i) {
        return i > 0 && profile.slope(i) > 0 && (i == points.size() - 1 || profile.slope(i + 1) < 0);
    }

    /** Outward from the top, each point starts from the other scales of the one before. One that fails is raised as that was. */
    private void correct(int top, Marginal summit) {
        double first = summit.logDensity() - profile.height(top);
        points.set(top, summit);
        for (int side = -1; side <= 1; side += 2) {
            double gain = first;
            for (int i = top + side; i >= 0 && i < points.size(); i += side) {
                Marginal rough = points.get(i).raised(gain);
                double[] start =
                        nested.withOtherScales(rough.x(), points.get(i - side).x());
                Marginal point = rough.logDensity() < summit.logDensity() - ScaleProfile.DEPTH / 2
                        ? rough
                        : nested.at(start).orElse(rough);
                gain = point.logDensity() - profile.height(i);
                points.set(i, point);
            }
        }
        resolvePeaks(nested::at);
    }

    private void resolvePeaks(Function<double[], Optional<Marginal>> marginal) {
        for (int round = 0; round < MOST_HALVINGS; round++) {
            for (int i = points.size() - 2; i > 0; i--) {
                double lower = Math.min(profile.height(i - 1), profile.height(i + 1));
                if (!isPeak(i) || profile.height(i) < lower + RESOLVED) continue;
                halve(i + 1, marginal);
                halve(i--, marginal);
            }
        }
    }

    private void halve(int end, Function<double[], Optional<Marginal>> marginal) {
        double[] middle = Vectors.times(
                0.5, Vectors.plus(points.get(end - 1).x(), 1, points.get(end).x()));
        marginal.apply(middle).ifPresent(point -> points.add(end, point));
    }
}
