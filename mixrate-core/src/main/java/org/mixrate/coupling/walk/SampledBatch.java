package org.mixrate.coupling.walk;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.States;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Sample;
import org.mixrate.sampler.Kernel;
import org.mixrate.sampler.StepReport;

/** The chains of a {@link SampledKernel}. Their states are kept in whitened coordinates. */
final class SampledBatch extends Batch {

    private final SampledKernel sampled;
    private final PooledModel.View model;
    private final Kernel kernel;
    private final StepReport report;
    private final boolean canBeLost;
    private States now;
    private States next;

    SampledBatch(SampledKernel sampled, int first, int lanes, Workers workers) {
        super(lanes);
        this.sampled = sampled;
        model = sampled.density().view(sampled.whitening(), lanes, workers);
        kernel = sampled.kernels().make(model, first, lanes);
        report = new StepReport(lanes, Math.max(1, sampled.sampler().gradients()));
        canBeLost = !sampled.traits().metropolis();
        now = new States(sampled.dimension(), lanes);
        next = new States(sampled.dimension(), lanes);
    }

    @Override
    public void place(int lanes, double[][] x) {
        show(lanes, x);
        model.evaluate(lanes, now.x, now.logDensity, sampled.sampler().gradients() > 0 ? now.gradient : null);
    }

    @Override
    public void show(int lanes, double[][] x) {
        sampled.whitening().whiten(lanes, x, now.x);
    }

    @Override
    public double[][] positions(int lanes) {
        sampled.whitening().colour(lanes, now.x, next.x);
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
        return report.logAcceptance[lane];
    }

    @Override
    public Optional<Sample.Trajectory> trajectory(int lane) {
        if (report.stepSize[lane] == 0) return Optional.empty();
        return Optional.of(new Sample.Trajectory(
                report.stepSize[lane],
                report.evaluations[lane],
                report.diverged[lane],
                report.energy[lane],
                report.treeDepth[lane],
                report.maxDepth[lane]));
    }

    @Override
    public int step(int lanes) {
        kernel.step(lanes, now, streams, next, report);
        return finish(lanes);
    }

    @Override
    public void stepPairs(int pairs) {
        kernel.stepPairs(pairs, now, streams, next, report);
        finish(2 * pairs);
    }

    /** Takes the new states, and returns how many chains moved. */
    private int finish(int lanes) {
        States before = now;
        now = next;
        next = before;
        if (kernel.proposal().isEmpty()) findRefusals(lanes);
        if (canBeLost) markLost(lanes);
        int refusals = 0;
        for (int i = 0; i < lanes; i++) {
            idle[i] = (idle[i] + 1) * report.refused[i];
            refusals += report.refused[i];
            evaluations += report.evaluations[i];
        }
        return lanes - refusals;
    }

    private void findRefusals(int lanes) {
        for (int i = 0; i < lanes; i++) {
            int k = 0;
            while (k < now.x.length && now.x[k][i] == next.x[k][i]) k++;
            report.refused[i] = k == now.x.length ? 1 : 0;
        }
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
