package org.mixrate.coupling.walk;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.math.Pool;
import org.mixrate.sampler.GradientClient;

/**
 * Serves gradients to chains that each ask for one at a time, in batches or singly, whichever is quicker for so many chains.
 * The choice does not depend on the threads, since the two ways round differently. Safe to share.
 */
public final class GradientService {

    /** A batch of fewer lanes than this takes about as long as one of this width. */
    private static final int FULL_BATCH = 64;

    /** Measured on forty posteriors, single points run about this much faster than their count of operations says. */
    private static final double SINGLE_SPEED = 1.5;

    private final PooledModel model;
    private final double singleCost;
    private final Pool<Model.LogDensity> singles;

    GradientService(PooledModel model) {
        this.model = model;
        Optional<Model.SinglePoints> points = model.model().singlePoints();
        singleCost = points.map(found -> (double) found.cost() / SINGLE_SPEED).orElse(Double.POSITIVE_INFINITY);
        singles = new Pool<>(() -> points.orElseThrow().evaluators().get());
    }

    /** The operations that one gradient for each of so many chains takes. */
    public double cost(int chains) {
        return Math.min(chains * singleCost, batchCost(chains))
                + (double) chains
                        * (Budget.OVERHEAD + model.cost() - model.model().cost());
    }

    /** The same for one chain among many. Work is counted in this unit. */
    public double unit() {
        return cost(2 * FULL_BATCH) / (2 * FULL_BATCH);
    }

    /** Two threads need a batch each, unless they can share its parts. */
    private double batchCost(int chains) {
        int batches = model.model().parts() > 1 || chains < 2 * Budget.NARROWEST ? 1 : 2;
        return (double) model.model().cost()
                * Math.max(chains * Math.max(1, (double) FULL_BATCH / model.lanes()), batches * FULL_BATCH);
    }

    /** Gives each client the gradients that it needs, but at most {@code most}. */
    public void serve(List<? extends GradientClient> clients, long most, Budget budget) {
        if (clients.size() * singleCost < batchCost(clients.size())) {
            budget.workers().together(clients.size(), i -> serve(clients.get(i), most));
            return;
        }
        Whitening identity = Whitening.identity(model.dimension());
        budget.split(clients.size(), model.lanes(), model.model().parts(), (first, lanes, team) -> {
            try (PooledModel.View view = model.view(identity, lanes, team)) {
                GradientClient.serve(
                        clients.subList(first, first + lanes), view, new States(model.dimension(), lanes), most);
            }
        });
    }

    private void serve(GradientClient client, long most) {
        Model.LogDensity density = singles.take();
        long given = 0;
        while (given < most && client.advance(density.at(client.point(), client.pointGradient()))) given++;
        singles.release(density);
    }
}
