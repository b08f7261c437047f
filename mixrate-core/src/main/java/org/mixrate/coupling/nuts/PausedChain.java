package org.mixrate.coupling.nuts;

import java.util.List;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.GradientService;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.numerics.Lanes;
import org.mixrate.sampler.GradientClient;
import org.mixrate.sampler.NutsTree;

/** A chain of NUTS that pauses for each gradient, so that it can share a batch with chains at other iterations. */
abstract class PausedChain implements GradientClient {

    private static final double OPERATIONS_IN_A_ROUND = 6e8;
    private static final long MOST_IN_A_ROUND = 2048;

    final NutsTree tree;

    /** The gradients that it has been given. */
    long gradients;

    private boolean finished;

    PausedChain(int dimension) {
        tree = new NutsTree(dimension);
    }

    /** Called when the tree needs no more gradients. Returns whether it has begun another. */
    abstract boolean afterTree();

    @Override
    public final double[] point() {
        return tree.point();
    }

    @Override
    public final double[] pointGradient() {
        return tree.pointGradient();
    }

    @Override
    public final boolean advance(double logDensity) {
        gradients++;
        if (tree.advance(logDensity)) return true;
        finished = !afterTree();
        return !finished;
    }

    final boolean isFinished() {
        return finished;
    }

    final void resume() {
        finished = false;
    }

    final void finish() {
        finished = true;
    }

    /** Puts it at the state in this lane. */
    final void place(States states, int lane) {
        tree.place(Lanes.column(states.x, lane), states.logDensity[lane], Lanes.column(states.gradient, lane));
    }

    /**
     * Gives each unfinished chain some more gradients, about a twentieth of a second's worth in all, and returns what
     * that cost. Whatever is decided between two rounds does not depend on the threads.
     */
    static long round(List<? extends PausedChain> chains, PooledModel model, Budget budget) {
        budget.checkpoint();
        List<? extends PausedChain> active =
                chains.stream().filter(chain -> !chain.isFinished()).toList();
        GradientService service = model.service();
        long each = (long) Math.max(
                1, Math.min(MOST_IN_A_ROUND, OPERATIONS_IN_A_ROUND / service.cost(Math.max(1, active.size()))));
        long[] before = active.stream().mapToLong(chain -> chain.gradients).toArray();
        service.serve(active, each, budget);
        double given = 0;
        for (int i = 0; i < before.length; i++) given += (double) (active.get(i).gradients - before[i]) / before.length;
        long cost = (long) Math.ceil(given * service.cost(before.length) / service.unit());
        budget.spent().addAndGet(cost);
        return cost;
    }
}
