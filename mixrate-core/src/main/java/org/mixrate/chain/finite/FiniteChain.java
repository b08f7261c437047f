package org.mixrate.chain.finite;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.mixrate.chain.InputException;
import org.mixrate.reason.Reason;

/**
 * A Markov chain on named states, with a metric. Immutable; {@code toString} says how it was read. Make one with {@link
 * Graph#lazyWalk} or {@link TransitionMatrix#of}.
 *
 * @param states their places in this list are their numbers
 * @param edges a graph's, in the order given; a matrix's possible moves; or all pairs, under a table of distances
 * @param caveats remarks on how it was read, which every result repeats
 */
public record FiniteChain(
        List<String> states,
        Transitions transitions,
        Metric metric,
        Pairs edges,
        String description,
        List<Reason> caveats) {
    public FiniteChain {
        states = List.copyOf(states);
        caveats = List.copyOf(caveats);
    }

    /** The same chain under a table of distances, in the order of the states. Refuses one that is no metric. */
    public FiniteChain withMetric(double[][] distances) {
        Metric table = Metric.of(distances, states);
        return new FiniteChain(
                states, transitions, table, Pairs.among(size()), description + ", with a table of distances", caveats);
    }

    /**
     * The chain on its largest communicating class. Moves that leave the class are dropped and their rows rescaled, with
     * a note. A walk keeps its idleness under {@link Graph#largestComponent} instead.
     */
    public FiniteChain largestComponent() {
        return Restriction.toLargestComponent(this);
    }

    /** The same chain with one more remark on how it was read. */
    public FiniteChain withCaveat(Reason caveat) {
        List<Reason> more = Stream.concat(caveats.stream(), Stream.of(caveat)).toList();
        return new FiniteChain(states, transitions, metric, edges, description, more);
    }

    /** The caveats as sentences. */
    public List<String> notes() {
        return Reason.texts(caveats);
    }

    public int size() {
        return states.size();
    }

    /** The number of the state with this name. */
    public int state(String name) {
        int state = states.indexOf(name);
        if (state < 0)
            throw new InputException(
                    "there is no state " + Names.quote(name) + "; the states are " + Names.list(states));
        return state;
    }

    /** The names of these states. */
    public List<String> names(int[] numbers) {
        return Arrays.stream(numbers).mapToObj(states::get).toList();
    }

    @Override
    public String toString() {
        return description;
    }
}
