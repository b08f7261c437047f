package org.mixrate.coupling.walk;

import java.util.List;
import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.numerics.Workers;
import org.mixrate.sampler.GradientClient;

/** Serves gradients, in batches, to chains that each ask for one at a time. Safe to share. */
public final class GradientService {
    /** A wider batch is hardly quicker for each lane. */
    private static final int FULL_BATCH = 64;

    /** Nor is a batch narrower than this any quicker. */
    private static final int LEAST_BATCH = 4;

    private final PooledModel model;

    GradientService(PooledModel model) {
        this.model = model;
    }

    /** The operations that one gradient for each of so many chains takes, on two threads. */
    public double cost(int chains) {
        Model density = model.model();
        int batches = isSplit(chains) || (density.parts() == 1 && chains >= 2 * Budget.NARROWEST) ? 2 : 1;
        double gradients = (double) batches * density.cost((chains + batches - 1) / batches);
        return Math.max(gradients, (double) chains * density.cost())
                + (double) chains * (Budget.OVERHEAD + model.cost() - density.cost());
    }

    /** The same for one chain among many. Work is counted in this unit. */
    public double unit() {
        return cost(2 * FULL_BATCH) / (2 * FULL_BATCH);
    }

    /** Whether two batches of half the chains take little longer than one of all, so that each thread should have its own. */
    private boolean isSplit(int chains) {
        return chains > LEAST_BATCH
                && 2.0 * model.model().cost((chains + 1) / 2)
                        < 1.25 * (double) model.model().cost(chains);
    }

    /** Gives each client the gradients that it needs, but at most {@code most}. */
    public void serve(List<? extends GradientClient> clients, long most, Budget budget) {
        int chains = clients.size();
        int groups = (chains + LEAST_BATCH - 1) / LEAST_BATCH;
        if (chains > model.lanes() || !isSplit(chains)) {
            budget.split(
                    chains,
                    model.lanes(),
                    model.model().parts(),
                    (first, lanes, team) -> serve(clients.subList(first, first + lanes), most, team));
            return;
        }
        int batches = Math.min(groups, budget.workers().threads());
        budget.workers().together(batches, batch -> {
            int end = Math.min(chains, groups * (batch + 1) / batches * LEAST_BATCH);
            serve(clients.subList(groups * batch / batches * LEAST_BATCH, end), most, Workers.ONE);
        });
    }

    private void serve(List<? extends GradientClient> batch, long most, Workers team) {
        try (PooledModel.View view = model.view(Whitening.identity(model.dimension()), batch.size(), team)) {
            GradientClient.serve(batch, view, new States(model.dimension(), batch.size()), most);
        }
    }
}
