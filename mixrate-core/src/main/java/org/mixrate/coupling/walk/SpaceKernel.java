package org.mixrate.coupling.walk;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.Model;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Sweep;
import org.mixrate.numerics.Workers;
import org.mixrate.sampler.Proposal;

/** One step of a chain in R^d: a sampler on a model, or a written sweep. Safe to share. */
public interface SpaceKernel {
    /** The operations that it takes to draw one coordinate's noise and to move it. */
    long COST_OF_A_COORDINATE = 80;

    /** As wide as the source allows, while a batch's registers stay near the processor. Even, to hold pairs. */
    static int widthFor(int dimension, int allowed) {
        return Math.max(2, Math.min(Math.min(allowed, Moves.LANES), Math.max(32, (1 << 17) / dimension)) & ~1);
    }

    KernelTraits traits();

    /** The density that it samples. A written update has none, and its target is its own stationary law. */
    default Optional<PooledModel> target() {
        return Optional.empty();
    }

    /** The step as a function of normal draws, if it is a written update. */
    default Optional<Sweep> sweep() {
        return Optional.empty();
    }

    /** The coordinates in which it moves. */
    default Whitening whitening() {
        return Whitening.identity(dimension());
    }

    /** Its proposal on a view of its target in those coordinates, if it has one. */
    default Optional<Proposal> proposal(Model.Evaluator view, int lanes) {
        return Optional.empty();
    }

    /** A kernel that keeps the target exactly, and moves alike on the same noise; this one, unless it is biased. */
    default SpaceKernel exactTwin() {
        return this;
    }

    /** The same chain with another coupling of its pairs, if it has one. Which brings them together sooner must be tried. */
    default Optional<SpaceKernel> otherCoupling() {
        return Optional.empty();
    }

    /** Whether a coordinate takes only whole values. */
    default boolean isInteger(int coordinate) {
        return sweep().filter(update -> update.isInteger(coordinate)).isPresent();
    }

    /** Whether any does. */
    default boolean hasIntegers() {
        return IntStream.range(0, dimension()).anyMatch(this::isInteger);
    }

    List<String> coordinates();

    /** The coordinates as people should read them, such as {@code log(tau)}. */
    default List<String> labels() {
        return coordinates();
    }

    /** Those of the outputs that are parameters. */
    default List<String> parameters() {
        return outputs();
    }

    /** The outputs at one point. */
    default double[] outputsAt(double[] x) {
        return x;
    }

    /** What {@link Batch#outputs} gives. */
    List<String> outputs();

    default GeneratedQuantities generated() {
        return target().map(density -> density.model().generated()).orElse(GeneratedQuantities.none());
    }

    /** The widest batch. */
    int lanes();

    /** The mean number of evaluations in one step. */
    default double meanWork() {
        return 1;
    }

    /** The same rounded up, by which runs are planned. */
    default int work() {
        return (int) Math.ceil(meanWork());
    }

    /** The operations in one evaluation. */
    long cost();

    /** A batch for the chains from {@code first} on, whose evaluations these threads share. */
    Batch batch(int first, int lanes, Workers workers);

    /** How many threads can share the evaluation of one batch. */
    default int parts() {
        return 1;
    }

    /** For each of the points, whether a chain can start there. */
    boolean[] admits(double[][] x);

    /** Why no chain can start at x, as a clause. */
    String refusal(double[] x);

    /** The value of a coordinate that stands for u on the unconstrained scale. */
    default double confine(int coordinate, double u) {
        return u;
    }

    /** A value of a coordinate that is within its bounds; the same, if it was. */
    default double reflect(int coordinate, double x) {
        return x;
    }

    /** Whether some coordinate is not the parameter of that name, but its transform. */
    default boolean isTransformed() {
        return false;
    }

    default int dimension() {
        return coordinates().size();
    }
}
