package org.mixrate.finite.metric;

import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Pairs;
import org.mixrate.finite.curvature.ResidualMass;
import org.mixrate.finite.curvature.ShortestPaths;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Workers;

/** The family of all metrics on the states, each given by its distances between all pairs. */
public final class AllPairs extends MetricFamily {
    public static final int MOST_STATES = 300;

    public AllPairs(FiniteChain chain, Workers workers) {
        super(chain, Pairs.among(chain.size()), workers);
    }

    @Override
    double[] given() {
        ShortestPaths paths = new ShortestPaths(chain.metric());
        double[] lengths = new double[size()];
        for (int pair = 0; pair < lengths.length; pair++) {
            if (pairs.second(pair) == pairs.first(pair) + 1) paths.searchAll(pairs.first(pair));
            lengths[pair] = paths.distance(pairs.second(pair));
        }
        return lengths;
    }

    @Override
    Supplier<Router> routers(double[] lengths) {
        int states = chain.size();
        double[][] table = new double[states][states];
        int[][] pairAt = new int[states][states];
        for (int pair = 0; pair < lengths.length; pair++) {
            int x = pairs.first(pair);
            int y = pairs.second(pair);
            table[x][y] = table[y][x] = lengths[pair];
            pairAt[x][y] = pairAt[y][x] = pair;
        }
        // The closure makes the lengths a metric.
        Matrices.shortenToPaths(table);
        work.addAndGet((long) states * states * states / 2);
        for (int pair = 0; pair < lengths.length; pair++) lengths[pair] = table[pairs.first(pair)][pairs.second(pair)];
        return () -> new Router() {
            @Override
            public double[] costs(ResidualMass residual, int source) {
                double[] costs = new double[residual.sinks()];
                for (int sink = 0; sink < costs.length; sink++)
                    costs[sink] = table[residual.source(source)][residual.sink(sink)];
                return costs;
            }

            @Override
            public void route(int from, int to, IntConsumer pair) {
                pair.accept(pairAt[from][to]);
            }
        };
    }
}
