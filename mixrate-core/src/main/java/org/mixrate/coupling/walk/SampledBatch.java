package org.mixrate.coupling.walk;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.States;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Sample;
import org.mixrate.sampler.Leapfrog;
import org.mixrate.sampler.Proposal;

/** The chains of a {@link SampledKernel}. The two of a pair face the Metropolis test with the same uniform draw. */
final class SampledBatch extends Batch {
    private final SampledKernel kernel;
    private final PooledModel.View model;
    private final Proposal proposalInSpace;
    private final double[][] noise;
    private final double[] logRatio;
    private final double[] threshold;
    private final int[] refused;
    private States now;
    private States next;

    SampledBatch(SampledKernel kernel, int first, int lanes, Workers workers) {
        super(lanes);
        int d = kernel.dimension();
        this.kernel = kernel;
        model = kernel.density().view(kernel.whitening(), lanes, workers);
        proposalInSpace = kernel.flights().make(model, first, lanes);
        noise = new double[d][lanes];
        logRatio = new double[lanes];
        threshold = new double[lanes];
        refused = new int[lanes];
        now = new States(d, lanes);
        next = new States(d, lanes);
    }

    @Override
    public void place(int lanes, double[][] x) {
        kernel.whitening().whiten(lanes, x, now.x);
        model.evaluate(lanes, now.x, now.logDensity, kernel.gradients() > 0 ? now.gradient : null);
    }

    @Override
    public double[][] positions(int lanes) {
        kernel.whitening().colour(lanes, now.x, next.x);
        return next.x;
    }

    @Override
    public void outputs(int lanes, double[][] outputs) {
        model.constrain(lanes, now.x, outputs);
    }

    @Override
    public double[] logDensity() {
        return now.logDensity;
    }

    @Override
    public double[][] gradient() {
        return now.gradient;
    }

    @Override
    public double logRatio(int lane) {
        return kernel.adjusted() ? logRatio[lane] : 0;
    }

    @Override
    public Optional<Sample.Trajectory> trajectory(int lane) {
        return proposalInSpace
                .integrator()
                .map(path -> new Sample.Trajectory(
                        path.step(lane),
                        path.leapfrogs(),
                        path.outcome(lane) == Leapfrog.Outcome.DIVERGED,
                        energy(lane)));
    }

    /** After a step, {@code next} holds the states before it. An accepted path changed the energy by −logRatio. */
    private double energy(int lane) {
        double squares = 0;
        for (double[] momentum : noise) squares += momentum[lane] * momentum[lane];
        double atStart = squares / 2 - next.logDensity[lane];
        return idle[lane] > 0 ? atStart : atStart - logRatio[lane];
    }

    @Override
    public int step(int lanes) {
        proposalInSpace.draw(lanes, now, streams, noise);
        drawThresholds(lanes);
        return advance(lanes);
    }

    @Override
    public void stepPairs(int pairs) {
        proposalInSpace.draw(pairs, now, streams, noise);
        proposalInSpace.couple(pairs, now, streams, noise);
        drawThresholds(pairs);
        System.arraycopy(threshold, 0, threshold, pairs, pairs);
        advance(2 * pairs);
    }

    private void drawThresholds(int lanes) {
        if (kernel.adjusted()) streams.logUniforms(lanes, threshold);
    }

    /** The proposals become the states, and the lanes that refuse theirs are copied back. */
    private int advance(int lanes) {
        proposalInSpace.propose(lanes, now, noise, next, logRatio);
        States before = now;
        now = next;
        next = before;
        if (!kernel.adjusted()) {
            markLost(lanes);
            return lanes;
        }
        int count = listRefusals(lanes);
        restore(count, before.logDensity, now.logDensity);
        for (int k = 0; k < noise.length; k++) {
            restore(count, before.x[k], now.x[k]);
            if (kernel.gradients() > 0) restore(count, before.gradient[k], now.gradient[k]);
        }
        return lanes - count;
    }

    /** Without a branch, which would be mispredicted as often as not. */
    private int listRefusals(int lanes) {
        int count = 0;
        for (int i = 0; i < lanes; i++) {
            // NaN and infinite ratios are refused: they give a NaN margin, whose bits lie above those of any number.
            double margin = (logRatio[i] - threshold[i]) + 0 * logRatio[i];
            long bits = Double.doubleToRawLongBits(margin);
            int refusal = (int) ((bits | (0x7fefffffffffffffL - bits)) >>> 63);
            refused[count] = i;
            count += refusal;
            idle[i] = (idle[i] + 1) * refusal;
        }
        return count;
    }

    private void restore(int count, double[] from, double[] to) {
        int[] lanes = refused;
        for (int j = 0; j < count; j++) to[lanes[j]] = from[lanes[j]];
    }

    private void markLost(int lanes) {
        for (int i = 0; i < lanes; i++) {
            if (!Double.isFinite(now.logDensity[i])) now.x[0][i] = Double.NaN;
        }
    }

    @Override
    List<double[]> registers() {
        List<double[]> rows = new ArrayList<>(Arrays.asList(now.x));
        rows.addAll(Arrays.asList(now.gradient));
        rows.add(now.logDensity);
        return rows;
    }

    @Override
    public void close() {
        model.close();
    }
}
