package org.mixrate.chain.finite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.reason.FiniteInputReason;
import org.mixrate.reason.Reason;

/** Restricts a chain to its largest component, with each step conditioned on staying in it. */
final class Restriction {
    private Restriction() {}

    static FiniteChain toLargestComponent(FiniteChain chain) {
        Transitions whole = chain.transitions();
        SparseRows moves = whole.moves();
        LargestComponent largest = new LargestComponent(moves, true);
        if (largest.isAll()) return chain;
        int[] states = largest.states;
        double[] share = new double[states.length];
        double[] stay = new double[states.length];
        List<String> leaking = new ArrayList<>();
        double worst = 0;
        for (int i = 0; i < states.length; i++) {
            int x = states[i];
            // Summing what stays keeps its digits where nearly everything leaves.
            double inside = whole.stay(x);
            double outside = 0;
            for (int k = moves.start(x); k < moves.end(x); k++) {
                if (largest.has(moves.column(k))) inside += whole.probability(x, k);
                else outside += whole.probability(x, k);
            }
            share[i] = outside > 0 ? whole.share(x) / inside : whole.share(x);
            stay[i] = outside > 0 ? whole.stay(x) / inside : whole.stay(x);
            if (outside > 0) leaking.add(chain.states().get(x));
            worst = Math.max(worst, outside);
        }
        List<Reason> notes = new ArrayList<>(chain.caveats());
        notes.addAll(largest.notes(chain.states(), FiniteInputReason.LARGEST_CLASS_ONLY));
        if (!leaking.isEmpty())
            notes.add(FiniteInputReason.MOVES_LEAVE_COMPONENT.of(leaking.size(), Names.listed(leaking), worst));
        List<String> names = largest.names(chain.states());
        return new FiniteChain(
                names,
                whole.among(states, largest.within(moves), share, stay),
                metric(chain.metric(), largest, names),
                edges(chain.edges(), largest),
                chain + ", cut to " + largest.description() + (leaking.isEmpty() ? "" : " and rescaled"),
                notes);
    }

    private static Metric metric(Metric whole, LargestComponent largest, List<String> names) {
        if (!whole.isTabulated()) return Metric.along(largest.within(whole.links()));
        double[][] table = Arrays.stream(largest.states)
                .mapToObj(x -> Arrays.stream(largest.states)
                        .mapToDouble(y -> whole.between(x, y))
                        .toArray())
                .toArray(double[][]::new);
        return Metric.of(table, names);
    }

    private static Pairs edges(Pairs whole, LargestComponent largest) {
        Entries kept = new Entries(false);
        for (int edge = 0; edge < whole.size(); edge++) largest.keep(whole.first(edge), whole.second(edge), 1, kept);
        return Pairs.of(kept);
    }
}
