package org.mixrate.coupling.walk;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.States;
import org.mixrate.numerics.Workers;
import org.mixrate.sampler.Kernel;
import org.mixrate.sampler.MetropolisSampler;
import org.mixrate.sampler.Proposal;

/** A sampler on a model, in whitened coordinates. */
public record SampledKernel(PooledModel density, Whitening whitening, Sampler sampler, Kernels kernels, double meanWork)
        implements SpaceKernel {

    /** So many steps of so many chains give the mean work to about 2%. */
    private static final int MEASURED_CHAINS = 512;

    private static final int MEASURED_STEPS = 4;

    /** Makes the sampler's kernel for a batch of the chains from {@code first} on. */
    @FunctionalInterface
    public interface Kernels {
        Kernel make(Model.Evaluator model, int first, int lanes);
    }

    public static SampledKernel of(PooledModel density, Whitening whitening, Sampler sampler) {
        return of(
                density,
                whitening,
                sampler,
                (model, first, lanes) -> sampler.kernel(model, density.dimension(), lanes));
    }

    /** For chains whose settings differ, such as steps that they adapt. */
    public static SampledKernel of(PooledModel density, Whitening whitening, Sampler sampler, Kernels kernels) {
        return new SampledKernel(density, whitening, sampler, kernels, Math.max(1, sampler.gradients()));
    }

    /** The same with the mean work that some steps from these draws of the target take, if its sampler's work can vary. */
    public SampledKernel measured(Snapshots draws, Budget budget) {
        if (sampler instanceof MetropolisSampler) return this;
        Ensemble ensemble = new Ensemble(draws.pick(MEASURED_CHAINS), budget);
        ensemble.run(this, MEASURED_STEPS);
        return new SampledKernel(
                density, whitening, sampler, kernels, (double) ensemble.spent() / ensemble.size() / MEASURED_STEPS);
    }

    @Override
    public KernelTraits traits() {
        return KernelTraits.of(sampler);
    }

    @Override
    public Optional<PooledModel> target() {
        return Optional.of(density);
    }

    @Override
    public Optional<Proposal> proposal(Model.Evaluator view, int lanes) {
        return kernels.make(view, 0, lanes).proposal();
    }

    @Override
    public SpaceKernel exactTwin() {
        return of(density, whitening, sampler.exactTwin());
    }

    @Override
    public Optional<SpaceKernel> otherCoupling() {
        return sampler.otherwiseCoupled(dimension())
                .map(other -> new SampledKernel(
                        density,
                        whitening,
                        sampler,
                        (model, first, lanes) -> other.kernel(model, dimension(), lanes),
                        meanWork));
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
