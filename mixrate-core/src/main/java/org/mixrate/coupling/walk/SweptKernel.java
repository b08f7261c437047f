package org.mixrate.coupling.walk;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Pool;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;
import org.mixrate.sampler.Proposal;

/** A written update. The two chains of a pair take the same draws. */
public final class SweptKernel implements SpaceKernel {
    private final Sweep sweep;
    private final List<Support> supports;
    private final int lanes;
    private final Pool<Sweep.Evaluator> pool;

    public SweptKernel(Sweep sweep) {
        this.sweep = sweep;
        supports = sweep.supports();
        lanes = SpaceKernel.widthFor(sweep.dimension(), sweep.lanes());
        pool = new Pool<>(() -> sweep.evaluator(lanes));
    }

    @Override
    public KernelTraits traits() {
        return KernelTraits.WRITTEN;
    }

    @Override
    public Optional<Sweep> sweep() {
        return Optional.of(sweep);
    }

    @Override
    public List<String> coordinates() {
        return sweep.coordinates();
    }

    @Override
    public List<String> outputs() {
        return coordinates();
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public long cost() {
        return sweep.cost() + COST_OF_A_COORDINATE * sweep.draws();
    }

    @Override
    public boolean[] admits(double[][] x) {
        boolean[] inside = new boolean[x[0].length];
        for (int i = 0; i < inside.length; i++) inside[i] = outside(Lanes.column(x, i)) < 0;
        return inside;
    }

    @Override
    public String refusal(double[] x) {
        int k = Math.max(0, outside(x));
        return coordinates().get(k) + " = " + Numbers.text(x[k]) + " is outside its bounds " + supports.get(k);
    }

    private int outside(double[] x) {
        for (int k = 0; k < x.length; k++) {
            if (!(x[k] >= supports.get(k).lower() && x[k] <= supports.get(k).upper())) return k;
        }
        return -1;
    }

    /** By Stan's transforms. */
    @Override
    public double confine(int coordinate, double u) {
        double lower = supports.get(coordinate).lower();
        double upper = supports.get(coordinate).upper();
        if (Double.isInfinite(lower)) return Double.isInfinite(upper) ? u : upper - Math.exp(u);
        return Double.isInfinite(upper) ? lower + Math.exp(u) : lower + (upper - lower) / (1 + Math.exp(-u));
    }

    /** The farther a value is beyond a bound, the closer to it it is put. */
    @Override
    public double reflect(int coordinate, double x) {
        Support support = supports.get(coordinate);
        if (support.contains(x)) return x;
        double bound = x <= support.lower() ? support.lower() : support.upper();
        double inside = confine(coordinate, 0);
        return bound + (inside - bound) / (2 + Math.abs(x - bound) / Math.abs(inside - bound));
    }

    @Override
    public Batch batch(int first, int capacity, Workers workers) {
        return new Chains(capacity);
    }

    private final class Chains extends Batch {
        private final Sweep.Evaluator evaluator = pool.take();
        private final double[][] noise;
        private final double[] zeros;
        private final double[] check;
        private double[][] now;
        private double[][] next;
        private Optional<String> fault = Optional.empty();

        Chains(int capacity) {
            super(capacity);
            noise = new double[sweep.draws()][capacity];
            zeros = new double[capacity];
            check = new double[capacity];
            now = new double[dimension()][capacity];
            next = new double[dimension()][capacity];
        }

        @Override
        public void place(int count, double[][] x) {
            Lanes.copy(x, 0, now, 0, count);
        }

        @Override
        public double[][] positions(int count) {
            return now;
        }

        @Override
        public void outputs(int count, double[][] outputs) {
            Lanes.copy(now, 0, outputs, 0, count);
        }

        @Override
        public double[] logDensity() {
            return zeros;
        }

        @Override
        public double[][] gradient() {
            return new double[0][];
        }

        @Override
        public double logRatio(int lane) {
            return 0;
        }

        @Override
        public int step(int count) {
            streams.normals(count, noise);
            advance(count);
            return count;
        }

        @Override
        public void stepPairs(int pairs) {
            streams.normals(pairs, noise);
            Proposal.share(pairs, noise);
            advance(2 * pairs);
        }

        @Override
        public void stepPairs(int pairs, double share, double[] weights) {
            streams.normals(pairs, noise);
            DefensiveMixture.widen(pairs, share, streams, noise, weights);
            Proposal.share(pairs, noise);
            advance(2 * pairs);
        }

        private void advance(int count) {
            evaluator.step(count, now, noise, next);
            evaluations += count;
            double[][] before = now;
            now = next;
            next = before;
            Arrays.fill(check, 0, count, 0);
            for (double[] row : now) Lanes.plusScaled(count, check, 0, row, check);
            for (int i = 0; i < count; i++) {
                if (check[i] != 0 || Double.isNaN(before[0][i])) lose(i, Lanes.column(before, i));
            }
        }

        private void lose(int lane, double[] from) {
            // A failure at a huge state is an overflow, and no fault of the program.
            if (fault.isEmpty() && Matrices.norm(from) < 1e100)
                fault = evaluator.fault(from, Lanes.column(noise, lane));
            now[0][lane] = Double.NaN;
        }

        @Override
        public Optional<String> fault() {
            return fault;
        }

        @Override
        List<double[]> registers() {
            return Arrays.asList(now);
        }

        @Override
        public void close() {
            pool.release(evaluator);
        }
    }
}
