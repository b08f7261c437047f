package org.mixrate.lang.update;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.lang.run.FormulaEvaluator;

/** Runs the compiled code of a {@link WrittenUpdate}, and marks the lanes whose step fails. Not thread-safe. */
final class UpdateEvaluator implements Update.Evaluator {
    /** A switching function is cut off here, so that differences of two values are finite too. */
    private static final double LARGEST_SWITCH = 1e300;

    private final WrittenUpdate update;
    private final Support support;
    private final Quantiles quantiles = new Quantiles(true);
    private final Map<Integer, FormulaEvaluator> differentiators = new HashMap<>();
    private final @Nullable FormulaEvaluator[] rangers;
    private final @Nullable Faults[] faults = new Faults[2];
    private final double[][] inputs;
    private final double[][] outputs;
    /** Where the discrete draws' outputs start. */
    private final int firstMass;

    private @Nullable FormulaEvaluator simulator;

    UpdateEvaluator(WrittenUpdate update) {
        this.update = update;
        support = update.support();
        int draws = update.draws().size();
        rangers = new FormulaEvaluator[draws];
        inputs = new double[draws + 1][];
        firstMass = 3 * (1 + update.switches());
        outputs = new double[firstMass + 2 * Collections.frequency(update.draws(), Update.Draw.DISCRETE)][];
        for (int k = firstMass; k < outputs.length; k++) outputs[k] = new double[Moves.LANES];
    }

    @Override
    public void differentiate(int lanes, double[] x, double[][] draws, int inner, Update.Outcomes out) {
        FormulaEvaluator evaluator = differentiators.get(inner);
        if (evaluator == null) {
            evaluator = new FormulaEvaluator(update.differentiated(inner), Support.LINE, quantiles);
            if (differentiators.size() == WrittenUpdate.MOST_KEPT) differentiators.clear();
            differentiators.put(inner, evaluator);
        }
        outputs[0] = out.landing;
        outputs[1] = out.landingByX;
        outputs[2] = out.landingByNoise;
        for (int s = 0; s < update.switches(); s++) {
            outputs[3 * s + 3] = out.switchValue[s];
            outputs[3 * s + 4] = out.switchByX[s];
            outputs[3 * s + 5] = out.switchByNoise[s];
        }
        evaluator.run(lanes, inputs(x, draws), outputs);
        for (int k = 3; k < firstMass; k++) makeFinite(lanes, outputs[k], k % 3 == 0 ? LARGEST_SWITCH : 0);
        weigh(lanes, out);
        for (int i = 0; i < lanes; i++) markFailure(i, x[i], out);
    }

    /** In a branch not taken a switching function may be NaN. */
    private static void makeFinite(int lanes, double[] values, double largest) {
        for (int i = 0; i < lanes; i++) {
            if (!Double.isFinite(values[i])) values[i] = values[i] > 0 ? largest : -largest;
        }
    }

    /** One impossible value makes the weight zero, whatever the other draws made of it. */
    private void weigh(int lanes, Update.Outcomes out) {
        Arrays.fill(out.logWeight, 0, lanes, 0);
        Arrays.fill(out.logWeightByX, 0, lanes, 0);
        for (int k = firstMass; k < outputs.length; k += 2) {
            double[] logMass = outputs[k];
            double[] slope = outputs[k + 1];
            for (int i = 0; i < lanes; i++) {
                boolean never = logMass[i] == WrittenUpdate.NEVER || out.logWeight[i] == Double.NEGATIVE_INFINITY;
                out.logWeight[i] = never ? Double.NEGATIVE_INFINITY : out.logWeight[i] + logMass[i];
                out.logWeightByX[i] = never ? 0 : out.logWeightByX[i] + slope[i];
            }
        }
    }

    private void markFailure(int lane, double x, Update.Outcomes out) {
        double landing = Double.isNaN(out.logWeight[lane]) ? Double.NaN : Faults.within(support, out.landing[lane]);
        if (out.logWeight[lane] == Double.NEGATIVE_INFINITY) {
            if (!Double.isFinite(landing + out.landingByX[lane] + out.landingByNoise[lane])) {
                landing = x;
                out.landingByX[lane] = 1;
                out.landingByNoise[lane] = 0;
            }
        } else if (Double.isNaN(landing)) {
            out.landingByX[lane] = Double.NaN;
            out.landingByNoise[lane] = Double.NaN;
        }
        out.landing[lane] = landing;
    }

    @Override
    public void range(int lanes, double[] x, double[][] draws, int draw, double[] lowest, double[] highest) {
        FormulaEvaluator evaluator = rangers[draw];
        if (evaluator == null) {
            evaluator = new FormulaEvaluator(update.range(draw), Support.LINE, quantiles);
            rangers[draw] = evaluator;
        }
        outputs[0] = lowest;
        outputs[1] = highest;
        evaluator.run(lanes, inputs(x, draws), outputs);
    }

    @Override
    public void simulate(int lanes, double[] x, double[][] scores, double[] next) {
        if (simulator == null) simulator = new FormulaEvaluator(update.simulated(), Support.LINE);
        // The evaluator writes its outputs last, so next may be x itself.
        outputs[0] = next;
        simulator.run(lanes, inputs(x, scores), outputs);
        for (int i = 0; i < lanes; i++) next[i] = Faults.within(support, next[i]);
    }

    @Override
    public Optional<String> fault(double x, double[] draws, boolean scoresOnly) {
        int mode = scoresOnly ? 1 : 0;
        Faults finder = faults[mode];
        if (finder == null) {
            finder = update.faults(scoresOnly);
            faults[mode] = finder;
        }
        return finder.at(x, draws);
    }

    private double[][] inputs(double[] x, double[][] draws) {
        inputs[0] = x;
        for (int d = 1; d < inputs.length; d++) inputs[d] = d <= draws.length ? draws[d - 1] : x;
        return inputs;
    }
}
