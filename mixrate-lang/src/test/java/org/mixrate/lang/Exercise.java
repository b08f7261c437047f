package org.mixrate.lang;

import java.util.Arrays;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;

/** Asks of something that was read all that an analysis would. */
final class Exercise {
    private Exercise() {}

    static void target(Target target) {
        Target.Evaluator evaluator = target.evaluator();
        for (double x : new double[] {0.3, -2, 0, 1e300}) Jet.of(evaluator, x);
        target.landmarks();
    }

    static void update(Update update) {
        double[] draws = new double[update.draws().size()];
        for (double x : new double[] {0.3, -2}) {
            Step.simulate(update, x, draws);
            Step.of(update, x, update.draws().indexOf(Update.Draw.CONTINUOUS), draws);
            Step.fault(update, x, draws);
            int discrete = update.draws().indexOf(Update.Draw.DISCRETE);
            if (discrete >= 0) Step.range(update, x, discrete, draws);
        }
    }

    static void model(Model model) {
        int d = model.dimension();
        double[][] x = points(d);
        Model.Evaluator evaluator = model.evaluator(2);
        evaluator.evaluate(2, x, new double[2], null);
        evaluator.hessianTimes(2, x, x, new double[2], new double[d][2], new double[d][2]);
        evaluator.constrain(2, x, new double[model.outputs().size()][2]);
        evaluator.fault(new double[d]);
        model.onLine().ifPresent(Exercise::target);
    }

    static void sweep(Sweep sweep) {
        int d = sweep.dimension();
        Sweep.Evaluator evaluator = sweep.evaluator(2);
        evaluator.stepAlong(2, points(d), points(sweep.draws()), points(d), new double[d][2], new double[d][2]);
        evaluator.fault(new double[d], new double[sweep.draws()]);
        sweep.isContinuous();
        sweep.onLine().ifPresent(Exercise::update);
    }

    /** Two lanes. */
    static double[][] points(int dimension) {
        double[][] x = new double[dimension][];
        Arrays.setAll(x, k -> new double[] {0.6 + 0.3 * Math.sin(1.7 * k), 1.3 * Math.cos(2.9 * k + 2)});
        return x;
    }
}
