package org.mixrate.finite.simplex;

import java.util.Arrays;

/**
 * The pricing step of the network simplex method. It takes the sources in turn, and enters the arc with the most
 * negative reduced cost.
 */
final class Pricing {
    /** With longer rows, most pivots come from a short list of the best arcs of each source. */
    private static final int LONG_ROW = 64;

    private static final int LISTED = 8;
    /** The best listed arc of so many sources enters. */
    private static final int BLOCK = 8;
    /** A pass in which fewer than one source in so many pivots is the last of its kind. */
    private static final int FEW = 64;

    private final TransportProblem problem;
    private final FlowTree tree;
    private final int sources;
    private final double[] potential;

    Pricing(TransportProblem problem, FlowTree tree) {
        this.problem = problem;
        this.tree = tree;
        sources = problem.sources();
        potential = tree.potential;
    }

    /** Pivots until no arc gains more than rounding could explain, and gives the largest gain that is left. */
    double optimise() {
        if (problem.sinks() > LONG_ROW && sources > LISTED) byShortLists();
        while (true) {
            double violation = byRows();
            if (tree.isFresh()) return violation;
            tree.refresh();
        }
    }

    private double byRows() {
        double violation = 0;
        for (int source = 0, quiet = 0; quiet < sources; source = source + 1 == sources ? 0 : source + 1) {
            double[] costs = problem.costs()[source];
            int best = 0;
            double least = Double.POSITIVE_INFINITY;
            for (int sink = 0; sink < problem.sinks(); sink++) {
                double price = costs[sink] + potential[sources + sink];
                if (price < least) {
                    least = price;
                    best = sink;
                }
            }
            double gain = potential[source] - least;
            if (gain > tree.roundingError()) {
                tree.pivot(source, sources + best, costs[best]);
                quiet = 0;
                violation = 0;
            } else {
                quiet++;
                if (gain > violation) violation = gain;
            }
        }
        return violation;
    }

    private void byShortLists() {
        int[] heads = new int[sources * LISTED];
        double[] costs = new double[sources * LISTED];
        double[] prices = new double[LISTED];
        for (int pivots = sources; pivots > sources / FEW; ) {
            pivots = 0;
            for (int source = 0; source < sources; source++) {
                list(source, heads, costs, prices);
                if (potential[source] - prices[0] <= tree.roundingError()) continue;
                tree.pivot(source, heads[source * LISTED], costs[source * LISTED]);
                pivots++;
            }
            while (sweep(heads, costs) > sources / FEW) {}
        }
        tree.refresh();
    }

    /** Keeps the cheapest arcs of a source under the present potentials, in order. */
    private void list(int source, int[] heads, double[] costs, double[] prices) {
        double[] row = problem.costs()[source];
        int first = source * LISTED;
        Arrays.fill(prices, Double.POSITIVE_INFINITY);
        // The arcs that are listed already bound what can be listed now, which spares most insertions.
        double bound = heads[first] == 0 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        for (int i = first; i < first + LISTED; i++) bound = Math.max(bound, costs[i] + potential[heads[i]]);
        double largestCost = Math.nextUp(bound);
        for (int sink = 0; sink < problem.sinks(); sink++) {
            double price = row[sink] + potential[sources + sink];
            if (price >= largestCost) continue;
            int place = LISTED - 1;
            for (; place > 0 && prices[place - 1] > price; place--) {
                prices[place] = prices[place - 1];
                heads[first + place] = heads[first + place - 1];
            }
            prices[place] = price;
            heads[first + place] = sources + sink;
            if (prices[LISTED - 1] < largestCost) largestCost = prices[LISTED - 1];
        }
        for (int i = first; i < first + LISTED; i++) costs[i] = row[heads[i] - sources];
    }

    /** One pass over the lists. It gives the number of pivots. */
    private int sweep(int[] heads, double[] costs) {
        int pivots = 0;
        for (int from = 0; from < sources; from += BLOCK) {
            int best = FlowTree.NONE;
            double most = tree.roundingError();
            for (int source = from; source < Math.min(sources, from + BLOCK); source++) {
                for (int i = source * LISTED; i < (source + 1) * LISTED; i++) {
                    double gain = potential[source] - (costs[i] + potential[heads[i]]);
                    if (gain > most) {
                        most = gain;
                        best = i;
                    }
                }
            }
            if (best == FlowTree.NONE) continue;
            tree.pivot(best / LISTED, heads[best], costs[best]);
            pivots++;
        }
        return pivots;
    }
}
