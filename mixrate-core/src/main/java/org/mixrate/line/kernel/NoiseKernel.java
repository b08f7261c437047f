package org.mixrate.line.kernel;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Target;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.Pool;
import org.mixrate.sampler.LineSampler;

/**
 * The kernel of a sampler that proposes T(x, ξ) and accepts it with probability a(x, ξ), by adaptive quadrature over
 * ξ of (Pf)′(x) = r f′(x) + E[a ∂ₓT f′(T)] + E[∂ₓa (f(T) − f(x))] + boundary terms.
 *
 * <p>On the circle the sampler runs on the target repeated along the line, and its moves are then wrapped.
 */
public final class NoiseKernel implements LineKernel {
    private final Sampler sampler;
    private final Target target;
    private final TargetFeatures features;
    private final Pool<Worker> workers = new Pool<>(Worker::new);

    public NoiseKernel(Sampler sampler, Survey survey) {
        this.sampler = sampler;
        target = survey.target();
        features = new TargetFeatures(survey, sampler);
    }

    @Override
    public OneStepLaw[] at(double[] x, Accuracy accuracy) {
        Worker worker = workers.take();
        OneStepLaw[] stepLaws = worker.at(x, accuracy);
        workers.release(worker);
        return stepLaws;
    }

    /** One thread's scratch space. */
    private final class Worker {
        private final Target.Evaluator evaluator = target.unrolledEvaluator();
        private final NoiseQuadrature quadrature = new NoiseQuadrature(
                LineSampler.of(sampler).lineProposal(evaluator), sampler.adjusted(), features, features);

        OneStepLaw[] at(double[] x, Accuracy accuracy) {
            double[] value = new double[x.length];
            double[] gradient = new double[x.length];
            double[] hessian = new double[x.length];
            evaluator.evaluate(x.length, x, value, gradient, hessian);
            List<StartingPoint> origins = new ArrayList<>(x.length);
            for (int i = 0; i < x.length; i++) {
                if (sampler.gradients() == 0 && !Double.isFinite(hessian[i])) hessian[i] = 0;
                origins.add(new StartingPoint(
                        x[i],
                        value[i],
                        gradient[i],
                        hessian[i],
                        accuracy.weighting().logAt(x[i])));
            }
            // The quadrature cuts at every odd multiple of π, so no branch has to be cut before it is wrapped.
            boolean circular = target.support().circular();
            quadrature.integrate(origins, circular ? Wrapping.unrolled(accuracy) : accuracy);
            OneStepLaw[] stepLaws = new OneStepLaw[x.length];
            for (int i = 0; i < x.length; i++) {
                OneStepLaw alongLine = origins.get(i).stepLaw();
                stepLaws[i] = circular ? Wrapping.wrapped(alongLine) : alongLine;
            }
            return stepLaws;
        }
    }
}
