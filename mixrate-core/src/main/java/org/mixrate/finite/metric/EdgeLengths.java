package org.mixrate.finite.metric;

import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.Pairs;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.finite.curvature.ResidualMass;
import org.mixrate.finite.curvature.ShortestPaths;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Workers;

/**
 * The family of path metrics along a chain's possible moves. It contains the best metric of a birth-and-death chain.
 */
public final class EdgeLengths extends MetricFamily {
    private static final long PER_LINK = 12;

    /** The number of the pair at each place. */
    private final SparseRows numbers;

    public EdgeLengths(FiniteChain chain, Workers workers) {
        super(chain, Pairs.above(possibleMoves(chain)), workers);
        numbers = metric(IntStream.range(0, size()).asDoubleStream().toArray()).links();
    }

    private static SparseRows possibleMoves(FiniteChain chain) {
        SparseRows moves = chain.transitions().moves();
        Entries either = new Entries(false);
        for (int x = 0; x < moves.size(); x++) {
            for (int k = moves.start(x); k < moves.end(x); k++) either.add(x, moves.column(k), 1);
        }
        return either.mirrored(moves.size()).pattern();
    }

    /** An edge that is longer than the way round keeps its own length, which is no less than the distance. */
    @Override
    double[] given() {
        Metric metric = chain.metric();
        return Vectors.of(size(), pair -> {
            int x = pairs.first(pair);
            int y = pairs.second(pair);
            return metric.isTabulated() ? metric.between(x, y) : metric.links().at(x, y);
        });
    }

    @Override
    Supplier<Router> routers(double[] lengths) {
        Metric metric = Metric.along(numbers.revalued((x, k) -> lengths[(int) numbers.value(k)]));
        return () -> new Router() {
            private final ShortestPaths paths = new ShortestPaths(metric);

            @Override
            public double[] costs(ResidualMass residual, int source) {
                residual.askForSinks(paths);
                search(residual.source(source));
                return residual.distancesToSinks(paths);
            }

            @Override
            public void route(int from, int to, IntConsumer pair) {
                paths.want(to);
                search(from);
                for (int state = to; state != from; state = paths.previous(state)) {
                    pair.accept((int) numbers.at(state, paths.previous(state)));
                }
            }

            private void search(int from) {
                long before = paths.scanned();
                paths.search(from);
                work.addAndGet(PER_LINK * (paths.scanned() - before));
            }
        };
    }
}
