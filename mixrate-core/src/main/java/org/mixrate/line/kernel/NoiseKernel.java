package org.mixrate.line.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Target;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Panel;

/**
 * The kernel of a sampler that proposes T(x, ξ) and accepts it with probability a(x, ξ), by adaptive quadrature over
 * ξ of (Pf)′(x) = r f′(x) + E[a ∂ₓT f′(T)] + E[∂ₓa (f(T) − f(x))] + boundary terms.
 *
 * <p>On the circle the sampler runs on the target repeated along the line, and its moves are then wrapped.
 */
public final class NoiseKernel implements LineKernel {
    private final Sampler sampler;
    private final Target target;
    private final Terrain terrain;
    private final Queue<Worker> idle = new ConcurrentLinkedQueue<>();

    public NoiseKernel(Sampler sampler, Survey survey) {
        this.sampler = sampler;
        target = survey.target();
        terrain = new Terrain(survey, sampler.gradients() > 0);
    }

    @Override
    public Slice[] at(double[] x, Accuracy accuracy) {
        Worker worker = idle.poll();
        if (worker == null) worker = new Worker();
        Slice[] slices = worker.at(x, accuracy);
        idle.add(worker);
        return slices;
    }

    /** Every turn's seam is a wall, so no branch straddles one. */
    private static Slice wrapped(Slice slice) {
        List<Branch> branches = new ArrayList<>();
        for (Branch branch : slice.branches()) {
            double turns = turns(slice.x() + branch.shift[Panel.NODES / 2]);
            double[] shift = branch.shift.clone();
            for (int j = 0; j < shift.length; j++) shift[j] -= turns;
            branches.add(new Branch(shift, branch.stretch, branch.mass, branch.flow, branch.source));
        }
        List<Atom> atoms = new ArrayList<>();
        for (Atom atom : slice.atoms()) {
            atoms.add(
                    new Atom(atom.shift() - turns(slice.x() + atom.shift()), atom.mass(), atom.flow(), atom.source()));
        }
        return slice.with(branches, atoms, 0, Shape.CIRCLE);
    }

    private static double turns(double angle) {
        return 2 * Math.PI * Math.rint(angle / (2 * Math.PI));
    }

    /** A weight on the circle, repeated along the line. */
    private record Unrolled(Weighting weighting) implements Weighting {
        @Override
        public double logAt(double x) {
            return weighting.logAt(x - turns(x));
        }

        @Override
        public boolean meetsDerivative() {
            return weighting.meetsDerivative();
        }

        @Override
        public double logPeak(double from, double to) {
            if (!(to - from < 2 * Math.PI)) return weighting.logPeak(-Math.PI, Math.PI);
            double start = from - turns(from);
            double end = start + (to - from);
            double peak = weighting.logPeak(start, Math.min(end, Math.PI));
            return end <= Math.PI ? peak : Math.max(peak, weighting.logPeak(-Math.PI, end - 2 * Math.PI));
        }
    }

    /** One thread's scratch space. */
    private final class Worker {
        private final Target.Evaluator evaluator = target.unrolledEvaluator();
        private final NoiseQuadrature quadrature =
                new NoiseQuadrature(sampler.proposal(evaluator), sampler.adjusted(), terrain, terrain);

        Slice[] at(double[] x, Accuracy accuracy) {
            double[] value = new double[x.length];
            double[] gradient = new double[x.length];
            double[] hessian = new double[x.length];
            evaluator.evaluate(x.length, x, value, gradient, hessian);
            List<Origin> origins = new ArrayList<>(x.length);
            for (int i = 0; i < x.length; i++) {
                if (sampler.gradients() == 0 && !Double.isFinite(hessian[i])) hessian[i] = 0;
                origins.add(new Origin(
                        x[i],
                        value[i],
                        gradient[i],
                        hessian[i],
                        accuracy.weighting().logAt(x[i])));
            }
            boolean wraps = target.support().circular() && accuracy.weighting() != Weighting.NONE;
            quadrature.integrate(
                    origins, wraps ? new Accuracy(accuracy.tolerance(), new Unrolled(accuracy.weighting())) : accuracy);
            Slice[] slices = new Slice[x.length];
            for (int i = 0; i < x.length; i++) {
                slices[i] = target.support().circular()
                        ? wrapped(origins.get(i).slice())
                        : origins.get(i).slice();
            }
            return slices;
        }
    }
}
