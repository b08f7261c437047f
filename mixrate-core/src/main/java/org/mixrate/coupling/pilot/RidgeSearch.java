package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Follows the ridges of an objective: it maximises it on spheres whose radii double, and starts each climb from the
 * maxima on the spheres before. All the climbs on one sphere share their batches.
 */
public final class RidgeSearch {
    /** The radii are 2¹ to 2²⁰. Farther out, a curvature of 1 / r² would be lost in the rounding of one of size 1. */
    static final int SPHERES = 20;

    /** Ridges branch as the spheres grow, so every direction starts afresh on these, at the radii 2, 32 and 512. */
    private static final List<Integer> FRESH_STARTS = List.of(1, 5, 9);

    /** A climb that is cut short goes on from the next sphere. */
    private static final int MOST_STEPS = 40;

    private static final int EXTRAPOLATIONS = 3;

    /** Maxima that are closer than this share of the radius are the same. */
    private static final double SAME = 0.02;

    /** A power's slope needs values to a small absolute error, and a light tail to a relative one, set by judgement. */
    private static final double FLAT_PER_SQUARED_DEPTH = 1e-9;

    /** A function to maximise. */
    @FunctionalInterface
    public interface Objective {
        /** Its values, as {@code logDensity}, and its gradients at the points {@code [coordinate][lane]}. */
        States at(double[][] x);

        /** Its values alone. */
        default double[] values(double[][] x) {
            return at(x).logDensity;
        }
    }

    private final Objective objective;
    private final Spheres spheres;
    private final Budget budget;
    private final double central;

    public RidgeSearch(Objective objective, Spheres spheres, Budget budget) {
        this.objective = objective;
        this.spheres = spheres;
        this.budget = budget;
        double value = objective.at(Lanes.single(spheres.centre())).logDensity[0];
        central = Double.isFinite(value) ? value : 0;
    }

    /** The ridges of log π, from the {@link Directions} that suit these draws. */
    public static List<Ridge> of(PooledModel density, Spheres spheres, Snapshots draws, Budget budget) {
        int most = density.cost() <= Pilot.CHEAP ? 32 : 8;
        return new RidgeSearch(density::at, spheres, budget)
                .follow(Directions.of(density::at, spheres, draws, most, budget), most);
    }

    /**
     * The ridges that climbs from these whitened directions lead to. On each sphere only the highest {@code most} go
     * on. The farthest come first, and of those the highest.
     */
    public List<Ridge> follow(List<double[]> directions, int most) {
        return follow(directions, most, FRESH_STARTS, Double.POSITIVE_INFINITY);
    }

    /** The same from the first sphere alone, until the objective is so far below its value at the centre. */
    public List<Ridge> followDownTo(List<double[]> directions, double depth) {
        return follow(directions, directions.size(), List.of(1), depth);
    }

    /** The ridge on so many spheres from one of its points up to the next, at even ratios. */
    public List<Ridge.Point> between(Ridge.Point inner, Ridge.Point outer, int count) {
        List<Ascent> ascents = new ArrayList<>();
        double[] way = Vectors.plus(outer.offset(), -1, inner.offset());
        for (int i = 0; i < count; i++) {
            double ratio = Math.pow(2, (double) i / count);
            ascents.add(new Ascent(null, Vectors.plus(inner.offset(), ratio - 1, way), ratio * inner.radius(), 0));
        }
        climb(ascents);
        return ascents.stream()
                .flatMap(ascent -> ascent.ridge(spheres).stream())
                .map(Ridge::end)
                .toList();
    }

    private List<Ridge> follow(List<double[]> directions, int most, List<Integer> starts, double depth) {
        List<Ridge> ended = new ArrayList<>();
        List<Ridge> alive = List.of();
        for (int sphere = 1; sphere <= SPHERES; sphere++) {
            double radius = Math.scalb(1.0, sphere);
            List<Ascent> ascents = continuations(alive, radius);
            if (starts.contains(sphere)) {
                for (double[] direction : directions) ascents.add(new Ascent(null, direction, radius, 0));
            }
            climb(ascents);
            alive = new ArrayList<>();
            for (Ridge ridge : survivors(ascents, most, ended))
                (central - ridge.end().value() > depth ? ended : alive).add(ridge);
        }
        ended.addAll(alive);
        ended.sort(Comparator.comparingDouble((Ridge ridge) -> -ridge.end().radius())
                .thenComparingDouble(ridge -> -ridge.end().value()));
        return List.copyOf(ended);
    }

    /** Each ridge goes on from the best of its extrapolations. */
    private List<Ascent> continuations(List<Ridge> ridges, double radius) {
        List<Ascent> ascents = new ArrayList<>();
        if (ridges.isEmpty()) return ascents;
        double[][] moves = new double[EXTRAPOLATIONS * ridges.size()][];
        Arrays.setAll(moves, i -> extrapolated(ridges.get(i / EXTRAPOLATIONS), i % EXTRAPOLATIONS));
        double[][] guesses = Matrices.transpose(spheres.offsets(Matrices.transpose(moves)));
        Arrays.setAll(guesses, i -> onSphere(guesses[i], radius));
        double[] values = objective.values(spheres.points(Matrices.transpose(guesses)));
        for (int j = 0; j < ridges.size(); j++) {
            int best = Statistics.largestNumber(values, EXTRAPOLATIONS * j, EXTRAPOLATIONS * (j + 1));
            ascents.add(new Ascent(
                    ridges.get(j),
                    guesses[best],
                    radius,
                    central - ridges.get(j).end().value()));
        }
        return ascents;
    }

    /** The kinds 0, 1 and 2 are exact for a coordinate that follows a + b r, a + b r + c log r, and a + b r^γ. */
    private double[] extrapolated(Ridge ridge, int kind) {
        int known = ridge.points().size();
        double[] last = ridge.end().x();
        double[] before = known > 1 ? ridge.fromEnd(1).x() : spheres.centre();
        double[] next = new double[last.length];
        for (int k = 0; k < next.length; k++) {
            double move = last[k] - before[k];
            double earlier = known > 2 ? before[k] - ridge.fromEnd(2).x()[k] : 0;
            if (known == 1) next[k] = last[k] + move;
            else if (kind == 0 || earlier == 0) next[k] = last[k] + 2 * move;
            else if (kind == 1) next[k] = last[k] + 3 * move - 2 * earlier;
            else next[k] = last[k] + move * Math.max(0, Math.min(2, move / earlier));
        }
        return next;
    }

    private static double[] onSphere(double[] direction, double radius) {
        return Vectors.times(radius, Matrices.unit(direction));
    }

    private void climb(List<Ascent> ascents) {
        List<Ascent> active = new ArrayList<>(ascents);
        for (int step = 0; step < MOST_STEPS && !active.isEmpty(); step++) {
            budget.checkpoint();
            double[][] offsets = active.stream().map(Ascent::trial).toArray(double[][]::new);
            States states = objective.at(spheres.points(Matrices.transpose(offsets)));
            double[][] whitened = new double[states.x.length][offsets.length];
            spheres.whitening().pullBack(offsets.length, states.gradient, whitened);
            for (int i = 0; i < offsets.length; i++)
                active.get(i).tell(offsets[i], states, i, Lanes.column(whitened, i));
            active.removeIf(ascent -> ascent.climb.isDone());
        }
    }

    /** The highest distinct ridges; the others are added to {@code ended}. */
    private List<Ridge> survivors(List<Ascent> ascents, int most, List<Ridge> ended) {
        List<Ridge> reached = new ArrayList<>();
        // Where two ridges join, the longer goes on, so that a ridge reaches as far back toward the bulk as it can.
        ascents.sort(Comparator.comparingInt(
                ascent -> ascent.before == null ? 0 : -ascent.before.points().size()));
        for (Ascent ascent : ascents) {
            Optional<Ridge> ridge = ascent.ridge(spheres);
            if (ridge.isEmpty()) {
                if (ascent.before != null) ended.add(ascent.before);
            } else if (reached.stream()
                    .noneMatch(other -> isSame(other.end(), ridge.get().end()))) {
                reached.add(ridge.get());
            }
        }
        reached.sort(Comparator.comparingDouble(ridge -> -ridge.end().value()));
        for (Ridge lower : reached.subList(Math.min(most, reached.size()), reached.size())) {
            if (lower.points().size() > 1) ended.add(lower);
        }
        return reached.subList(0, Math.min(most, reached.size()));
    }

    /** Whether the later point adds nothing: it is near the earlier one, and hardly higher. */
    private boolean isSame(Ridge.Point earlier, Ridge.Point later) {
        return Matrices.norm(Vectors.plus(earlier.offset(), -1, later.offset())) < SAME * later.radius()
                && later.value() < earlier.value() + 1 + SAME * Math.abs(central - earlier.value());
    }

    /** A climb on one sphere. It moves a free point y, and reads the objective at r y / |y|. */
    private static final class Ascent {
        final @Nullable Ridge before;
        final Lbfgs climb;
        private final double radius;
        private Ridge.@Nullable Point top;

        /** {@code depth} is how far the objective has fallen from the centre. */
        Ascent(@Nullable Ridge before, double[] direction, double radius, double depth) {
            this.before = before;
            this.radius = radius;
            double negligible = Lbfgs.FLAT + FLAT_PER_SQUARED_DEPTH * depth * depth;
            climb = new Lbfgs(onSphere(direction, radius), negligible);
        }

        double[] trial() {
            return onSphere(climb.trial(), radius);
        }

        void tell(double[] offset, States states, int lane, double[] slope) {
            Lanes.plusScaled(slope.length, slope, -Matrices.dot(slope, offset) / (radius * radius), offset, slope);
            Lanes.scaled(slope.length, radius / Matrices.norm(climb.trial()), slope, slope);
            double height = climb.height();
            climb.tell(states.logDensity[lane], slope);
            if (climb.height() > height) {
                top = new Ridge.Point(radius, offset, Lanes.column(states.x, lane), climb.height());
            }
        }

        /** Empty if the objective was not finite where the climb began. */
        Optional<Ridge> ridge(Spheres spheres) {
            return Optional.ofNullable(top)
                    .map(point -> before == null ? new Ridge(spheres, List.of(point)) : before.extended(point));
        }
    }
}
