package org.mixrate.finite.curvature;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.DoubleAccumulator;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.Pairs;
import org.mixrate.finite.simplex.NetworkSimplex;
import org.mixrate.math.Pool;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

/**
 * Curvature under any metric. Pairs are taken in batches that fit in memory, and one search from a state gives its
 * distances for every pair of the batch.
 */
final class GeneralCurvature {
    private static final long MOST_COSTS = 50_000_000;
    private static final int IN_A_ROW = 16;
    /** What a pair, and each of its states, takes beside the costs, in doubles. */
    private static final int PAIR_OVERHEAD = 32;

    private static final int STATE_OVERHEAD = 6;
    private static final double NEGLIGIBLE = 1e-13;

    private final FiniteChain chain;
    private final Pairs pairs;
    private final Workers workers;
    private final Progress progress;
    private final Pool<ShortestPaths> searches;
    private final Pool<NetworkSimplex> solvers;
    private final double[] curvatures;
    private final DoubleAccumulator error = new DoubleAccumulator(Math::max, PairCurvatures.ROUNDING);

    GeneralCurvature(FiniteChain chain, Pairs pairs, Workers workers, Progress progress) {
        this.chain = chain;
        this.pairs = pairs;
        this.workers = workers;
        this.progress = progress;
        searches = new Pool<>(() -> new ShortestPaths(chain.metric()));
        solvers = new Pool<>(NetworkSimplex::new);
        curvatures = new double[pairs.size()];
    }

    PairCurvatures run() {
        // A table needs no search, so nothing is gained by a batch that leaves the cache.
        long room = chain.metric().isTabulated()
                ? 1 << 21
                : Math.min(1 << 27, Runtime.getRuntime().maxMemory() / 4 / Double.BYTES);
        for (int done = 0; done < pairs.size(); ) {
            List<Job> batch = new ArrayList<>();
            for (long used = 0; used < room && done + batch.size() < pairs.size(); ) {
                Job job = new Job(done + batch.size());
                batch.add(job);
                used += job.size();
            }
            String doing = "pairs " + (done + 1) + " to " + (done + batch.size()) + " of " + pairs.size();
            measure(batch, doing);
            progress.report(doing + ": transport");
            solvers.forEach(
                    workers,
                    batch.size(),
                    IN_A_ROW,
                    (simplex, job) -> batch.get(job).solve(simplex));
            done += batch.size();
        }
        return new PairCurvatures(pairs, curvatures, error.get());
    }

    private void measure(List<Job> batch, String doing) {
        Map<Integer, List<Query>> bySource = new LinkedHashMap<>();
        for (Job job : batch) {
            for (int row = Query.PAIR; row < job.residual.sources(); row++) {
                Query query = new Query(job, row);
                bySource.computeIfAbsent(query.source(), source -> new ArrayList<>())
                        .add(query);
            }
        }
        List<List<Query>> groups = List.copyOf(bySource.values());
        searches.forEach(workers, groups.size(), IN_A_ROW, (paths, index) -> {
            if (index % 256 == 0)
                progress.report(doing + ": distances from " + index + " of " + groups.size() + " states");
            List<Query> group = groups.get(index);
            for (Query query : group) query.ask(paths);
            paths.search(group.get(0).source());
            for (Query query : group) query.read(paths);
        });
    }

    /** One row of a job's costs, or the distance within its pair. */
    private record Query(Job job, int row) {
        static final int PAIR = -1;

        int source() {
            return row == PAIR ? job.x : job.residual.source(row);
        }

        void ask(ShortestPaths paths) {
            if (row == PAIR) paths.want(job.y);
            else job.residual.askForSinks(paths);
        }

        void read(ShortestPaths paths) {
            if (row == PAIR) job.distance = paths.distance(job.y);
            else job.costs[row] = job.residual.distancesToSinks(paths);
        }
    }

    private final class Job {
        final int pair;
        final int x;
        final int y;
        final ResidualMass residual;
        final double[][] costs;
        double distance;

        Job(int pair) {
            this.pair = pair;
            x = pairs.first(pair);
            y = pairs.second(pair);
            residual = new ResidualMass(chain.transitions(), x, y);
            costs = new double[residual.sources()][];
            if (size() > MOST_COSTS) {
                throw new InputException("the states " + Names.list(chain.names(new int[] {x, y})) + " need a table of "
                        + residual.sources() + " × " + residual.sinks() + " distances, and the limit is "
                        + Names.count(MOST_COSTS, "distance"));
            }
        }

        long size() {
            return (long) residual.sources() * residual.sinks()
                    + STATE_OVERHEAD * (residual.sources() + residual.sinks() + 0L)
                    + PAIR_OVERHEAD;
        }

        void solve(NetworkSimplex simplex) {
            if (distance == Double.POSITIVE_INFINITY || residual.isEmpty()) {
                curvatures[pair] = distance == Double.POSITIVE_INFINITY ? Double.NaN : 1;
                return;
            }
            curvatures[pair] = PairCurvatures.of(distance, simplex.solve(residual.at(costs), NEGLIGIBLE * distance));
            error.accumulate(simplex.error() / distance / Math.max(1, -curvatures[pair]));
        }
    }
}
