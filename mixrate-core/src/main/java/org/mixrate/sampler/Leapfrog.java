package org.mixrate.sampler;

import java.util.Arrays;
import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/** Hamilton's equations in R^d with unit mass, by leapfrog steps whose size may differ between lanes. */
public final class Leapfrog {
    /** An error in the energy beyond this is no accident of the step, but a path that has diverged. */
    public static final int DIVERGENT = 50;

    /** How a path ended. */
    public enum Outcome {
        ORDINARY,
        /** At an ordinary distance, where the density is zero. */
        WALL,
        DIVERGED
    }

    private final Model.Evaluator model;
    private final double[][] momentum;
    private final double[] halfSteps;
    private final double[] energy;
    private final Outcome[] outcomes;
    private int leapfrogs;

    public Leapfrog(Model.Evaluator model, int dimension, int lanes) {
        this.model = model;
        momentum = new double[dimension][lanes];
        halfSteps = new double[lanes];
        energy = new double[lanes];
        outcomes = new Outcome[lanes];
    }

    /** From the momentum {@code noise}, fills the end of the path and the log ratio −ΔH. */
    public void follow(
            int lanes, double[] steps, int leapfrogs, States from, double[][] noise, States to, double[] logRatio) {
        Lanes.scaled(lanes, 0.5, steps, halfSteps);
        for (int leap = 0; leap < leapfrogs; leap++) {
            boolean first = leap == 0;
            States at = first ? from : to;
            for (int k = 0; k < momentum.length; k++) {
                Lanes.plusProduct(
                        lanes, first ? noise[k] : momentum[k], first ? halfSteps : steps, at.gradient[k], momentum[k]);
                Lanes.plusProduct(lanes, at.x[k], steps, momentum[k], to.x[k]);
            }
            model.evaluate(lanes, to.x, to.logDensity, to.gradient);
        }
        Arrays.fill(energy, 0, lanes, 0);
        for (int k = 0; k < momentum.length; k++)
            addGain(lanes, halfSteps, to.gradient[k], momentum[k], noise[k], energy);
        Lanes.difference(lanes, to.logDensity, from.logDensity, logRatio);
        Lanes.plusScaled(lanes, logRatio, -0.5, energy, logRatio);
        this.leapfrogs = leapfrogs;
        for (int i = 0; i < lanes; i++) {
            if (logRatio[i] > -DIVERGENT) outcomes[i] = Outcome.ORDINARY;
            else outcomes[i] = isAtWall(i, from, noise, to) ? Outcome.WALL : Outcome.DIVERGED;
        }
    }

    /** Of the last path in this lane. */
    public Outcome outcome(int lane) {
        return outcomes[lane];
    }

    /** Describes the last paths, which began with the momentum {@code noise} and have faced the Metropolis test. */
    public void report(int lanes, States from, double[][] noise, StepReport report) {
        Lanes.scaled(lanes, 2, halfSteps, report.stepSize);
        Arrays.fill(report.evaluations, 0, lanes, leapfrogs);
        Lanes.dot(lanes, noise, noise, report.energy);
        for (int i = 0; i < lanes; i++) {
            report.diverged[i] = outcomes[i] == Outcome.DIVERGED;
            report.energy[i] = report.energy[i] / 2 - from.logDensity[i];
            // An accepted path changed the energy by minus its log ratio.
            if (report.refused[i] == 0) report.energy[i] -= report.logAcceptance[i];
        }
    }

    /** A path that overflows has first gone much farther than its momentum would take it. Beyond a wall the gradient may be NaN. */
    private boolean isAtWall(int lane, States from, double[][] noise, States to) {
        if (Double.isFinite(to.logDensity[lane])) return false;
        double[] move = Lanes.column(to.x, lane);
        Lanes.difference(move.length, move, Lanes.column(from.x, lane), move);
        double time = leapfrogs * (2 * halfSteps[lane]);
        return !(Matrices.norm(move) > 5 * time * (1 + Matrices.norm(Lanes.column(noise, lane))));
    }

    /** Takes the last half kick, and adds twice the gain in kinetic energy. */
    private static void addGain(
            int lanes, double[] time, double[] force, double[] momentum, double[] first, double[] sum) {
        for (int i = 0; i < lanes; i++) {
            double last = Math.fma(time[i], force[i], momentum[i]);
            sum[i] = Math.fma(last - first[i], last + first[i], sum[i]);
        }
    }
}
