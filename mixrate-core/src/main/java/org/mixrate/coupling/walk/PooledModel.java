package org.mixrate.coupling.walk;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Model;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.States;
import org.mixrate.math.Matrices;
import org.mixrate.math.Pool;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;

/** A model, with evaluators that are made once and lent out. Safe to share. */
public final class PooledModel {
    private final Model model;
    private final int lanes;
    private final Pool<Model.Evaluator> pool;

    private @Nullable GradientService service;

    public PooledModel(Model model) {
        this.model = model;
        lanes = SpaceKernel.widthFor(model.dimension(), model.lanes());
        pool = new Pool<>(() -> model.evaluator(lanes));
    }

    public Model model() {
        return model;
    }

    public synchronized GradientService service() {
        if (service == null) service = new GradientService(this);
        return service;
    }

    public int dimension() {
        return model.dimension();
    }

    /** The widest batch. */
    public int lanes() {
        return lanes;
    }

    /** The operations in one gradient and in the move that goes with it. */
    public long cost() {
        return model.cost() + SpaceKernel.COST_OF_A_COORDINATE * dimension();
    }

    /** The model in whitened coordinates, for up to {@code capacity} lanes, which may be more than {@link #lanes}. */
    public View view(Whitening whitening, int capacity) {
        return view(whitening, capacity, Workers.ONE);
    }

    /** The same, with threads that share each evaluation. */
    public View view(Whitening whitening, int capacity, Workers workers) {
        return new View(whitening, capacity, workers);
    }

    /** log π and its gradient at every point, on this thread. */
    public States at(double[][] x) {
        int count = x[0].length;
        States states = new States(x.length, count);
        Lanes.copy(x, 0, states.x, 0, count);
        try (View view = view(Whitening.identity(x.length), count)) {
            view.evaluate(count, x, states.logDensity, states.gradient);
        }
        return states;
    }

    /** The model's outputs at one point. */
    public double[] outputs(double[] x) {
        double[][] outputs = new double[model.outputs().size()][1];
        try (View view = view(Whitening.identity(x.length), 1)) {
            view.constrain(1, Matrices.transpose(new double[][] {x}), outputs);
        }
        return Lanes.column(outputs, 0);
    }

    /** A kernel with these states, for what does not depend on the sampler. */
    public SpaceKernel states() {
        return SampledKernel.of(this, Whitening.identity(dimension()), Samplers.mala(1));
    }

    /** The same, where no gradient is needed. */
    public SpaceKernel densities() {
        return SampledKernel.of(this, Whitening.identity(dimension()), Samplers.randomWalk(1));
    }

    /** Whether a sampler can start from the state in this lane. */
    public static boolean isUsable(States states, int lane) {
        return Double.isFinite(states.logDensity[lane]) && Matrices.isFinite(Lanes.column(states.gradient, lane));
    }

    /** Why it cannot start from x, as a clause. */
    public String fault(double[] x) {
        Model.Evaluator evaluator = pool.take();
        try {
            return evaluator.fault(x).orElse("the log density or its gradient is not finite");
        } finally {
            pool.release(evaluator);
        }
    }

    /** An evaluator on loan. It serves one thread, until it is closed. */
    public final class View implements Model.Evaluator, AutoCloseable {
        private final Model.Evaluator inner = pool.take();
        private final Whitening whitening;
        private final boolean isIdentity;
        private final Workers workers;
        private final double[][] x;
        private final double[][] byX;

        private View(Whitening whitening, int capacity, Workers workers) {
            this.workers = workers;
            this.whitening = whitening;
            isIdentity = whitening.isIdentity();
            x = new double[dimension()][capacity];
            byX = new double[dimension()][capacity];
        }

        @Override
        public void evaluate(int count, double[][] z, double[] logDensity, double @Nullable [][] gradient) {
            if (isIdentity && count <= lanes) {
                inner.evaluate(count, z, logDensity, gradient, workers);
                return;
            }
            whitening.colour(count, z, x);
            double[][] raw = gradient == null || whitening.isDense() ? byX : gradient;
            if (count <= lanes) inner.evaluate(count, x, logDensity, gradient == null ? null : raw, workers);
            else evaluateInParts(count, logDensity, raw);
            if (gradient != null) whitening.pullBack(count, raw, gradient);
        }

        private void evaluateInParts(int count, double[] logDensity, double[][] gradient) {
            States part = new States(x.length, lanes);
            for (int first = 0; first < count; first += lanes) {
                int size = Math.min(lanes, count - first);
                Lanes.copy(x, first, part.x, 0, size);
                inner.evaluate(size, part.x, part.logDensity, part.gradient, workers);
                System.arraycopy(part.logDensity, 0, logDensity, first, size);
                Lanes.copy(part.gradient, 0, gradient, first, size);
            }
        }

        /** For at most {@link PooledModel#lanes} lanes. */
        @Override
        public void hessianTimes(
                int count,
                double[][] z,
                double[][] direction,
                double[] logDensity,
                double[][] gradient,
                double[][] product) {
            double[][] bent = new double[x.length][count];
            whitening.colour(count, z, x);
            inner.hessianTimes(count, x, whitening.coloured(direction), logDensity, byX, bent);
            whitening.pullBack(count, byX, gradient);
            whitening.pullBack(count, bent, product);
        }

        /** For at most {@link PooledModel#lanes} lanes. */
        @Override
        public void constrain(int count, double[][] z, double[][] outputs) {
            whitening.colour(count, z, x);
            inner.constrain(count, x, outputs);
        }

        @Override
        public Optional<String> fault(double[] z) {
            return inner.fault(whitening.coloured(z));
        }

        @Override
        public void close() {
            pool.release(inner);
        }
    }
}
