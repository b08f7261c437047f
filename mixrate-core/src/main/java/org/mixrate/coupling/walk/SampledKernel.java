package org.mixrate.coupling.walk;

import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.States;
import org.mixrate.numerics.Workers;
import org.mixrate.sampler.Proposal;

/**
 * A proposal on a model, in whitened coordinates, followed by the Metropolis test if it is adjusted.
 *
 * @param gradients in one step; 0 if the proposal reads the density alone
 */
public record SampledKernel(PooledModel density, Whitening whitening, Flights flights, boolean adjusted, int gradients)
        implements SpaceKernel {
    /** Makes the proposal for a batch of the chains from {@code first} on. */
    @FunctionalInterface
    public interface Flights {
        Proposal make(Model.Evaluator model, int first, int lanes);
    }

    public static SampledKernel of(PooledModel density, Whitening whitening, Sampler sampler) {
        Flights flights = (model, first, lanes) -> sampler.proposalInSpace(model, density.dimension(), lanes);
        return new SampledKernel(density, whitening, flights, sampler.adjusted(), sampler.gradients());
    }

    @Override
    public List<String> coordinates() {
        return density.model().coordinates();
    }

    @Override
    public List<String> labels() {
        return density.model().labels();
    }

    @Override
    public List<String> parameters() {
        return density.model().parameters();
    }

    @Override
    public double[] outputsAt(double[] x) {
        return density.outputs(x);
    }

    @Override
    public List<String> outputs() {
        return density.model().outputs();
    }

    @Override
    public int lanes() {
        return density.lanes();
    }

    @Override
    public int work() {
        return Math.max(1, gradients);
    }

    @Override
    public long cost() {
        return density.cost();
    }

    @Override
    public Batch batch(int first, int lanes, Workers workers) {
        return new SampledBatch(this, first, lanes, workers);
    }

    @Override
    public int parts() {
        return density.model().parts();
    }

    @Override
    public boolean[] admits(double[][] x) {
        States states = density.at(x);
        boolean[] usable = new boolean[x[0].length];
        for (int i = 0; i < usable.length; i++) usable[i] = PooledModel.isUsable(states, i);
        return usable;
    }

    @Override
    public String refusal(double[] x) {
        return density.fault(x);
    }

    @Override
    public boolean isTransformed() {
        double[] x = new double[dimension()];
        Arrays.fill(x, 0.25);
        double[] outputs = density.outputs(x);
        return outputs.length < x.length || !Arrays.equals(x, Arrays.copyOf(outputs, x.length));
    }
}
