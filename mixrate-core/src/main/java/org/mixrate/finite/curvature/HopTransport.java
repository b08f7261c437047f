package org.mixrate.finite.curvature;

import java.util.Arrays;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.chain.finite.Transitions;

/**
 * W1(m_x, m_y) for an edge under the hop metric, where every cost is 1, 2 or 3. With M the mass to be moved, W1 = 3M − F₁
 * − F₂ for two maximum flows (the decomposition of Kao, Lam, Sung and Ting). F₁ uses the arcs of cost 1. Its minimum cut
 * picks the arcs of cost 1 and 2 that F₂ may use, among which are all that F₁ did. Not thread-safe.
 */
final class HopTransport {
    private final Transitions transitions;
    private final SparseRows links;
    private final TwoHopIndex neighbourhood;
    private final BitFlow flow;

    /** The hub's law by place, in units of its {@link #unit}. */
    private final double[] hubLaw;

    private final int[] sinkStates;
    /** What the first flow's cut left on the side of the sinks that are short. */
    private final long[] cutSources;

    private final boolean[] cutSinks;
    private boolean second;
    private double leafCurvature;

    HopTransport(FiniteChain chain) {
        transitions = chain.transitions();
        links = chain.metric().links();
        neighbourhood = new TwoHopIndex(links);
        int places = 1;
        for (int state = 0; state < links.size(); state++) places = Math.max(places, links.length(state) + 1);
        flow = new BitFlow(places, this::arcs);
        hubLaw = new double[places];
        sinkStates = new int[places];
        cutSinks = new boolean[places];
        cutSources = new long[places / Long.SIZE + 1];
    }

    /** The hub has at least as many neighbours as the other end. Edges of one hub are best asked for in a row. */
    double curvature(int hub, int other) {
        if (neighbourhood.hub() != hub) centreOn(hub);
        SparseRows moves = transitions.moves();
        // The leaves of a plain graph's hub are all alike, and a hub can have a great many.
        boolean plainLeaf = links.length(other) == 1 && moves.isPattern() && moves.entries() == links.entries();
        if (plainLeaf && !Double.isNaN(leafCurvature)) return leafCurvature;

        double mass = load(hub, other);
        second = false;
        double first = flow.augment();
        double both = first;
        if (first < mass) {
            flow.cut(cutSources, cutSinks);
            second = true;
            both += flow.augment();
        }
        double curvature = PairCurvatures.of(unit(hub) * unit(other), 3 * mass - first - both);
        if (plainLeaf) leafCurvature = curvature;
        return curvature;
    }

    /** Counting a uniform walk's mass in these parts makes all sums exact at the usual idleness. */
    private double unit(int state) {
        return transitions.moves().isPattern() ? Math.max(1, transitions.moves().length(state)) : 1;
    }

    private double moved(int state, int entry) {
        return transitions.moves().isPattern() ? 1 - transitions.stay(state) : transitions.probability(state, entry);
    }

    private void centreOn(int hub) {
        neighbourhood.centreOn(hub);
        leafCurvature = Double.NaN;
        int places = neighbourhood.places();
        Arrays.fill(hubLaw, 0, places, 0);
        SparseRows moves = transitions.moves();
        for (int k = moves.start(hub); k < moves.end(hub); k++)
            hubLaw[neighbourhood.place(moves.column(k))] = moved(hub, k);
        hubLaw[places - 1] = transitions.stay(hub) * unit(hub);
    }

    /** Cancels the shared mass, and gives what is left to move. */
    private double load(int hub, int other) {
        flow.supply(hubLaw, neighbourhood.places(), unit(other));
        SparseRows moves = transitions.moves();
        double scale = unit(hub);
        double mass = 0;
        for (int k = moves.start(other); k < moves.end(other); k++)
            mass += demand(moves.column(k), moved(other, k) * scale);
        return mass + demand(other, transitions.stay(other) * unit(other) * scale);
    }

    private double demand(int state, double mass) {
        int place = neighbourhood.place(state);
        double rest = place == TwoHopIndex.NOWHERE ? mass : flow.cancel(place, mass);
        if (rest > 0) sinkStates[flow.addSink(rest)] = state;
        return rest;
    }

    private void arcs(int sink, long[] sets, int offset) {
        int words = neighbourhood.words();
        boolean far = second && cutSinks[sink];
        if (far) neighbourhood.withinTwo(sinkStates[sink], sets, offset);
        for (int i = 0; i < words; i++) sets[offset + i] = far ? sets[offset + i] & ~cutSources[i] : 0;
        neighbourhood.addAdjacent(sinkStates[sink], sets, offset);
        for (int i = 0; second && !far && i < words; i++) sets[offset + i] &= ~cutSources[i];
    }
}
