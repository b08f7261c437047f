package org.mixrate.finite.metric;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.Pairs;
import org.mixrate.finite.curvature.ResidualMass;
import org.mixrate.finite.simplex.NetworkSimplex;
import org.mixrate.math.Pool;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Workers;

/** Metrics that are given by lengths on a list of pairs, such that contraction on those pairs is contraction on all. */
public abstract class MetricFamily {
    private static final int IN_A_ROW = 32;
    private static final int SAMPLED = 100;
    /** The first round only checks the start, so a search that cannot afford this many is not begun. */
    private static final int FEWEST_ROUNDS = 3;

    private static final double NEGLIGIBLE = 1e-14;
    /** The work of a transport problem, in about nanoseconds: for itself, for each state and for each cost. */
    private static final long PER_PROBLEM = 300;

    private static final long PER_STATE = 60;
    private static final long PER_COST = 20;

    final FiniteChain chain;
    final Pairs pairs;
    private final Workers workers;
    final AtomicLong work = new AtomicLong();

    MetricFamily(FiniteChain chain, Pairs pairs, Workers workers) {
        this.chain = chain;
        this.pairs = pairs;
        this.workers = workers;
    }

    /** The chain's own distances between the pairs. */
    abstract double[] given();

    /** The metric of some lengths. */
    Metric metric(double[] lengths) {
        Entries links = new Entries(true);
        for (int pair = 0; pair < lengths.length; pair++)
            links.add(pairs.first(pair), pairs.second(pair), lengths[pair]);
        return Metric.along(links.mirrored(chain.size()));
    }

    public int size() {
        return pairs.size();
    }

    /** May shorten lengths to the distances that they give. Then it makes routers, one for each thread. */
    abstract Supplier<Router> routers(double[] lengths);

    /** Measures and carries out the transport of one pair's residual mass. */
    interface Router {
        /** The distances from one of its sources to its sinks. */
        double[] costs(ResidualMass residual, int source);

        /** Tells the pairs over which mass travels from one state to another. */
        void route(int from, int to, IntConsumer pair);
    }

    /** Empty if the work so far passes the limit, which does not depend on the threads. */
    Optional<Couplings> couple(double[] lengths, double limit) {
        int rounds = work.get() == 0 ? FEWEST_ROUNDS : 1;
        Supplier<Router> routers = routers(lengths);
        if (!isAffordable(lengths, routers.get(), (limit - (double) work.get()) / rounds)) return Optional.empty();
        Entries[] runs = new Entries[(size() + IN_A_ROW - 1) / IN_A_ROW];
        double[] ratios = new double[size()];
        new Pool<>(() -> Map.entry(routers.get(), new NetworkSimplex()))
                .forEach(workers, size(), IN_A_ROW, (tools, pair) -> {
                    if (work.get() > limit) return;
                    if (pair % IN_A_ROW == 0) runs[pair / IN_A_ROW] = new Entries(true);
                    ratios[pair] = couple(pair, lengths[pair], tools.getKey(), tools.getValue(), runs[pair / IN_A_ROW]);
                });
        if (work.get() > limit) return Optional.empty();
        Entries all = new Entries(true);
        for (Entries run : runs) {
            for (int i = 0; i < run.size(); i++) all.add(run.row(i), run.column(i), run.value(i));
        }
        return Optional.of(new Couplings(lengths, all.summed(size()), Vectors.largest(ratios)));
    }

    private double couple(int pair, double length, Router router, NetworkSimplex simplex, Entries carried) {
        ResidualMass residual = new ResidualMass(chain.transitions(), pairs.first(pair), pairs.second(pair));
        work.addAndGet(workOf(residual));
        if (residual.isEmpty()) return 0;
        double[][] costs = new double[residual.sources()][];
        for (int source = 0; source < costs.length; source++) costs[source] = router.costs(residual, source);
        double cost = simplex.solve(residual.at(costs), NEGLIGIBLE * length);
        simplex.forEachShipment((source, sink, mass) ->
                router.route(residual.source(source), residual.sink(sink), over -> carried.add(pair, over, mass)));
        return (cost + simplex.error()) / length;
    }

    /** From a sample of the pairs, so that a round that could not be finished is not begun. */
    private boolean isAffordable(double[] lengths, Router router, double allowed) {
        long before = work.get();
        NetworkSimplex simplex = new NetworkSimplex();
        int stride = Math.max(1, size() / SAMPLED) | 1;
        for (int pair = stride / 2; pair < size(); pair += stride) {
            couple(pair, lengths[pair], router, simplex, new Entries(false));
            if ((double) (work.get() - before) * stride > allowed) return false;
        }
        return true;
    }

    private static long workOf(ResidualMass residual) {
        return PER_PROBLEM
                + PER_STATE * (residual.sources() + residual.sinks())
                + PER_COST * residual.sources() * residual.sinks();
    }
}
