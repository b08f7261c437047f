package org.mixrate.lang;

import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Model;
import org.mixrate.lang.tape.Job;
import org.mixrate.lang.tape.TapeEvaluator;
import org.mixrate.lang.tape.VectorPlan;
import org.mixrate.lang.tape.VectorReplay;
import org.mixrate.numerics.Lanes;

/** A program's gradient at one point. The rare point that needs the careful rules is run again as a batch of one. */
final class PointGradient implements Model.LogDensity {

    private final VectorReplay replay;
    private final Job job;
    private @Nullable TapeEvaluator careful;

    PointGradient(VectorPlan plan, Job job) {
        replay = new VectorReplay(plan);
        this.job = job;
    }

    @Override
    public double at(double[] x, double[] gradient) {
        double logDensity = replay.run(x, gradient);
        if (!Double.isNaN(logDensity)) return logDensity;
        if (careful == null) careful = new TapeEvaluator(job, 1, false);
        double[][] results = new double[1 + x.length][1];
        careful.run(1, Lanes.single(x), results);
        for (int k = 0; k < x.length; k++) gradient[k] = results[1 + k][0];
        return results[0][0];
    }
}
