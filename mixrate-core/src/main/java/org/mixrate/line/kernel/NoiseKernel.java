package org.mixrate.line.kernel;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.mixrate.chain.Sampler;
import org.mixrate.line.survey.Survey;

/**
 * The kernel of a sampler that proposes T(x, ξ) and accepts it with probability a(x, ξ), by adaptive quadrature over
 * ξ of (Pf)′(x) = r f′(x) + E[a ∂ₓT f′(T)] + E[∂ₓa (f(T) − f(x))] + boundary terms.
 */
public final class NoiseKernel implements LineKernel {
    private final Sampler sampler;
    private final Survey survey;
    private final Terrain terrain;
    private final Queue<NoiseQuadrature> idle = new ConcurrentLinkedQueue<>();

    public NoiseKernel(Sampler sampler, Survey survey) {
        this.sampler = sampler;
        this.survey = survey;
        terrain = new Terrain(survey, sampler.gradients() > 0);
    }

    @Override
    public Slice[] at(double[] x, Accuracy accuracy) {
        NoiseQuadrature quadrature = idle.poll();
        if (quadrature == null) quadrature = new NoiseQuadrature(sampler, survey.target(), terrain);
        Slice[] slices = quadrature.at(x, accuracy);
        idle.add(quadrature);
        return slices;
    }
}
