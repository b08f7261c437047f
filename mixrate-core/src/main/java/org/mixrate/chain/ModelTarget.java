package org.mixrate.chain;

import java.util.Optional;
import org.mixrate.numerics.Lanes;

/** A model with one parameter as a target, by its own evaluator. It has no landmarks, so it counts as a black box. */
record ModelTarget(Model model) implements Target {
    @Override
    public Support support() {
        return Support.LINE;
    }

    @Override
    public long cost() {
        return model.cost();
    }

    @Override
    public Evaluator evaluator() {
        Model.Evaluator evaluator = model.evaluator(model.lanes());
        return (lanes, x, logDensity, gradient, hessian) -> {
            double[][] point = {x};
            double[] value = logDensity == null ? new double[lanes] : logDensity;
            double[][] slope = {gradient == null ? new double[lanes] : gradient};
            if (hessian == null) {
                evaluator.evaluate(lanes, point, value, gradient == null ? null : slope);
            } else {
                double[][] direction = Lanes.repeated(new double[] {1}, lanes);
                evaluator.hessianTimes(lanes, point, direction, value, slope, new double[][] {hessian});
            }
        };
    }

    @Override
    public Optional<Landmarks> landmarks() {
        return Optional.empty();
    }

    @Override
    public String toString() {
        return model.toString();
    }
}
