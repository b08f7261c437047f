package org.mixrate.sampler;

import java.util.List;
import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.numerics.Lanes;

/** A computation that needs one gradient at a time. Many of them share a batch of lanes, and none waits for another. */
public interface GradientClient {

    /** Where it needs the next gradient. */
    double[] point();

    /** The array that receives that gradient. */
    double[] pointGradient();

    /** Goes on, now that the gradient and this log density are known. Returns whether it needs another. */
    boolean advance(double logDensity);

    /**
     * Gives each client the gradients that it needs, but at most {@code most}.
     *
     * @param scratch has a lane for each client
     */
    static void serve(List<? extends GradientClient> clients, Model.Evaluator model, States scratch, long most) {
        GradientClient[] active = clients.toArray(new GradientClient[0]);
        int count = active.length;
        for (long round = 0; round < most && count > 0; round++) {
            for (int i = 0; i < count; i++) Lanes.setColumn(scratch.x, i, active[i].point());
            model.evaluate(count, scratch.x, scratch.logDensity, scratch.gradient);
            int left = 0;
            for (int i = 0; i < count; i++) {
                GradientClient client = active[i];
                double[] gradient = client.pointGradient();
                for (int k = 0; k < gradient.length; k++) gradient[k] = scratch.gradient[k][i];
                if (client.advance(scratch.logDensity[i])) active[left++] = client;
            }
            count = left;
        }
    }
}
