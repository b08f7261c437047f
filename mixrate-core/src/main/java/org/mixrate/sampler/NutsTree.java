package org.mixrate.sampler;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Streams;

/**
 * The transitions of one chain under the multinomial No-U-Turn sampler (Hoffman and Gelman 2014; Betancourt 2017), with the
 * same law as Stan's. The tree is built leaf by leaf, without recursion, so that it can pause for each gradient.
 *
 * <p>A transition uses its random numbers in a fixed order: the momentum, and then for each doubling a direction, one
 * number for each leaf, and one for the choice between old and new. Two chains with the same key are therefore coupled.
 */
public final class NutsTree implements GradientClient {

    /** Stan's limit on the growth of the energy, beyond which a path has diverged. */
    private static final double DIVERGENT = 1000;

    /** Weights are rescaled before their logs pass this, so that their sums stay finite. */
    private static final double LARGEST_LOG_WEIGHT = 500;

    /** A state, with the Hamiltonian at which the path passed through it. */
    private static final class Point {
        final double[] x;
        final double[] gradient;
        double logDensity;
        double energy;

        Point(int dimension) {
            x = new double[dimension];
            gradient = new double[dimension];
        }
    }

    /** An end of the path. */
    private static final class End {
        final double[] x;
        final double[] momentum;
        final double[] force;

        End(int dimension) {
            x = new double[dimension];
            momentum = new double[dimension];
            force = new double[dimension];
        }
    }

    /** Consecutive points of the path: the momenta of the first and the last that were built, and the sum of all. */
    private static final class Span {
        final double[] first;
        final double[] last;
        final double[] sum;

        Span(int dimension) {
            first = new double[dimension];
            last = new double[dimension];
            sum = new double[dimension];
        }
    }

    private final int dimension;
    private final Streams streams = new Streams(1);
    private final End[] ends;
    private final double[] gradient;

    /** At the index j, the finished subtree of 2^j leaves that waits for its other half. */
    private final List<Span> waiting = new ArrayList<>();

    /** The path before this doubling, with its last point next to the new subtree. */
    private final Span path;

    private Span newest;
    private Point state;
    private Point candidate;
    private End growing;

    private MetricFactor metric;
    private double step;
    private double signedStep;
    private int maxDepth;
    private boolean moves;

    private int depth;
    private int leaves;
    private int leapfrogs;
    private boolean diverged;
    private boolean truncated;
    private double firstEnergy;
    private double acceptances;

    /** The weights exp(H₀ − H − offset) of the old path and of the new subtree. */
    private double oldWeight;

    private double newWeight;
    private double offset;

    public NutsTree(int dimension) {
        this.dimension = dimension;
        ends = new End[] {new End(dimension), new End(dimension)};
        growing = ends[0];
        gradient = new double[dimension];
        path = new Span(dimension);
        newest = new Span(dimension);
        state = new Point(dimension);
        candidate = new Point(dimension);
        metric = MetricFactor.IDENTITY;
    }

    /** Puts the chain at x. */
    public void place(double[] x, double logDensity, double[] gradientAtX) {
        copy(x, state.x);
        copy(gradientAtX, state.gradient);
        state.logDensity = logDensity;
    }

    public void setMetric(MetricFactor factor) {
        metric = factor;
    }

    /** Begins a transition, with the random numbers of this key. */
    public void begin(double stepSize, int mostDoublings, long key) {
        step = stepSize;
        maxDepth = mostDoublings;
        moves = true;
        streams.states[0] = key;
        for (int k = 0; k < dimension; k++) path.sum[k] = streams.normal(0);
        for (End end : ends) {
            copy(state.x, end.x);
            copy(path.sum, end.momentum);
        }
        metric.force(state.gradient, ends[0].force);
        copy(ends[0].force, ends[1].force);
        firstEnergy = state.energy = Matrices.dot(path.sum, path.sum) / 2 - state.logDensity;
        depth = leapfrogs = 0;
        diverged = truncated = false;
        acceptances = offset = 0;
        oldWeight = 1;
        beginDoubling();
    }

    /** Begins a single leapfrog that only measures its {@link #acceptance}, and leaves the chain where it is. */
    public void probe(double stepSize, long key) {
        begin(stepSize, 1, key);
        moves = false;
    }

    private void beginDoubling() {
        int side = streams.uniform(0) < 0.5 ? 0 : 1;
        growing = ends[side];
        signedStep = side == 0 ? -step : step;
        copy(ends[1 - side].momentum, path.first);
        copy(growing.momentum, path.last);
        leaves = 0;
        newWeight = 0;
        beginLeapfrog();
    }

    private void beginLeapfrog() {
        halfKick();
        metric.drift(signedStep, growing.momentum, growing.x);
    }

    private void halfKick() {
        add(signedStep / 2, growing.force, growing.momentum);
    }

    @Override
    public double[] point() {
        return growing.x;
    }

    @Override
    public double[] pointGradient() {
        return gradient;
    }

    @Override
    public boolean advance(double logDensity) {
        metric.force(gradient, growing.force);
        halfKick();
        leapfrogs++;
        double energy = Matrices.dot(growing.momentum, growing.momentum) / 2 - logDensity;
        diverged = !(Double.isFinite(energy) && energy - firstEnergy <= DIVERGENT);
        if (diverged) return false;
        weigh(logDensity, energy);
        if (!moves || !joinLeaf()) return false;
        if (leaves < 1 << depth) {
            beginLeapfrog();
            return true;
        }
        depth++;
        // The new half is favoured, which moves the chain farther and keeps the target all the same.
        if (streams.uniform(0) * oldWeight < newWeight) {
            Point earlier = state;
            state = candidate;
            candidate = earlier;
        }
        oldWeight += newWeight;
        if (turns(path, newest)) return false;
        truncated = depth == maxDepth;
        if (truncated) return false;
        add(1, newest.sum, path.sum);
        beginDoubling();
        return true;
    }

    /** Keeps the candidate a draw from the subtree's leaves so far, in proportion to their weights. */
    private void weigh(double logDensity, double energy) {
        double logWeight = firstEnergy - energy;
        if (logWeight - offset > LARGEST_LOG_WEIGHT) {
            oldWeight *= Math.exp(offset - logWeight);
            newWeight *= Math.exp(offset - logWeight);
            offset = logWeight;
        }
        double weight = Math.exp(logWeight - offset);
        acceptances += Math.min(1, offset == 0 ? weight : Math.exp(logWeight));
        newWeight += weight;
        if (streams.uniform(0) * newWeight < weight) {
            copy(growing.x, candidate.x);
            copy(gradient, candidate.gradient);
            candidate.logDensity = logDensity;
            candidate.energy = energy;
        }
    }

    /** Joins the new leaf to every subtree that it completes, and returns whether none of them makes a U-turn. */
    private boolean joinLeaf() {
        copy(growing.momentum, newest.first);
        copy(growing.momentum, newest.last);
        copy(growing.momentum, newest.sum);
        int level = 0;
        // Each trailing 1 of the leaf's index stands for a half that waits.
        for (int index = leaves++; (index & 1) == 1; index >>= 1) {
            Span half = waiting.get(level++);
            if (turns(half, newest)) return false;
            copy(half.first, newest.first);
            add(1, half.sum, newest.sum);
        }
        if (level < depth) {
            if (level == waiting.size()) waiting.add(new Span(dimension));
            newest = waiting.set(level, newest);
        }
        return true;
    }

    /** Stan's three tests: on a and b together, on a with the next point of b, and on b with the next point of a. */
    private boolean turns(Span a, Span b) {
        double wholeAtA = 0, wholeAtB = 0, leftAtA = 0, leftAtB = 0, rightAtA = 0, rightAtB = 0;
        for (int k = 0; k < dimension; k++) {
            double whole = a.sum[k] + b.sum[k];
            double left = a.sum[k] + b.first[k];
            double right = a.last[k] + b.sum[k];
            wholeAtA += whole * a.first[k];
            wholeAtB += whole * b.last[k];
            leftAtA += left * a.first[k];
            leftAtB += left * b.first[k];
            rightAtA += right * a.last[k];
            rightAtB += right * b.last[k];
        }
        return !(wholeAtA > 0 && wholeAtB > 0 && leftAtA > 0 && leftAtB > 0 && rightAtA > 0 && rightAtB > 0);
    }

    /** Not the loop in {@code Lanes}, which the compiler would then fit to these short vectors. */
    private static void add(double factor, double[] term, double[] sum) {
        for (int k = 0; k < sum.length; k++) sum[k] = Math.fma(factor, term[k], sum[k]);
    }

    private void copy(double[] from, double[] to) {
        System.arraycopy(from, 0, to, 0, dimension);
    }

    /** Where the chain is, until the next transition. */
    public double[] x() {
        return state.x;
    }

    public double[] gradient() {
        return state.gradient;
    }

    public double logDensity() {
        return state.logDensity;
    }

    public double energy() {
        return state.energy;
    }

    public int leapfrogs() {
        return leapfrogs;
    }

    /** The doublings of the last path that were kept, which is Stan's {@code treedepth__}. */
    int depth() {
        return depth;
    }

    public boolean diverged() {
        return diverged;
    }

    /** Whether the last path was cut at the greatest depth, before it had turned. */
    public boolean truncated() {
        return truncated;
    }

    /** The mean over the last path's leapfrogs of min(1, exp(H₀ − H)), which is Stan's {@code accept_stat__}. */
    public double acceptance() {
        return acceptances / leapfrogs;
    }
}
