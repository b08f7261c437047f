package org.mixrate.chain;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.numerics.Lanes;

/**
 * A target on the line as a model, with zero density outside its support. One on the circle is repeated along the line,
 * and its output is the angle.
 */
record LineModel(Target target) implements Model {

    @Override
    public List<String> coordinates() {
        return List.of("x");
    }

    @Override
    public List<String> outputs() {
        return coordinates();
    }

    @Override
    public boolean isCircular() {
        return target.support().circular();
    }

    @Override
    public int lanes() {
        return Moves.LANES;
    }

    @Override
    public Optional<Target> onLine() {
        return Optional.of(target);
    }

    @Override
    public Evaluator evaluator(int capacity) {
        Target.Evaluator density = target.unrolledEvaluator();
        return new Evaluator() {
            @Override
            public void evaluate(int lanes, double[][] x, double[] logDensity, double @Nullable [][] gradient) {
                density.evaluate(lanes, x[0], logDensity, gradient == null ? null : gradient[0], null);
                confine(lanes, x[0], logDensity);
            }

            @Override
            public void hessianTimes(
                    int lanes,
                    double[][] x,
                    double[][] direction,
                    double[] logDensity,
                    double[][] gradient,
                    double[][] product) {
                density.evaluate(lanes, x[0], logDensity, gradient[0], product[0]);
                Lanes.product(lanes, 1, product[0], direction[0], product[0]);
                confine(lanes, x[0], logDensity);
            }

            private void confine(int lanes, double[] x, double[] logDensity) {
                Support support = target.support();
                for (int i = 0; i < lanes && !support.circular(); i++) {
                    if (!support.contains(x[i])) logDensity[i] = Double.NEGATIVE_INFINITY;
                }
            }

            @Override
            public void constrain(int lanes, double[][] x, double[][] outputs) {
                for (int i = 0; i < lanes; i++) outputs[0][i] = target.support().wrap(x[0][i]);
            }

            @Override
            public Optional<String> fault(double[] x) {
                return target.support().contains(x[0])
                        ? Optional.empty()
                        : Optional.of("x is outside " + target.support());
            }
        };
    }

    @Override
    public String toString() {
        return target.toString();
    }
}
