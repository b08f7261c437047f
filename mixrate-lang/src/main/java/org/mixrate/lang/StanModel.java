package org.mixrate.lang;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.chain.Target;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.tape.Job;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;

/** A Stan program's density, on the unconstrained scale. */
final class StanModel implements Model {
    /** Of a difference of gradients, in the coordinate that moves most. They may have only seven digits. */
    private static final double STEP = 1e-3;

    final StanProgram program;
    private final boolean hasTangents;
    private @Nullable Target line;
    private @Nullable StanProgram inverse;
    private @Nullable GeneratedQuantities generated;

    StanModel(StanProgram program) {
        this.program = program;
        hasTangents = program.recording(0).tape().hasTangents();
    }

    @Override
    public List<String> coordinates() {
        return program.recording(0).coordinates();
    }

    @Override
    public List<String> labels() {
        return program.recording(0).labels();
    }

    @Override
    public List<String> parameters() {
        return program.recording(0).parameters();
    }

    @Override
    public List<String> outputs() {
        return program.recording(0).outputs();
    }

    @Override
    public synchronized GeneratedQuantities generated() {
        if (generated == null) generated = StanGenerated.of(program);
        return generated;
    }

    @Override
    public boolean isApproximate() {
        return program.recording(0).tape().hasProcedure();
    }

    @Override
    public List<String> declared() {
        return outputs().subList(0, inverse().recording(0).coordinates().size() - dimension());
    }

    @Override
    public double[][] unconstrain(double[][] values, double[][] lengths) {
        return inverse()
                .outputsAt(
                        Stream.concat(Stream.of(values), Stream.of(lengths)).toArray(double[][]::new),
                        values[0].length);
    }

    private synchronized StanProgram inverse() {
        if (inverse == null) inverse = program.inverse(DataFile.NONE);
        return inverse;
    }

    @Override
    public int lanes() {
        return program.gradient.parts().stream()
                .mapToInt(part -> part.plan(0).lanes(parts()))
                .min()
                .orElseThrow();
    }

    @Override
    public int parts() {
        return program.gradient.parts().size();
    }

    @Override
    public long cost(int lanes) {
        long cost = 0;
        for (Job part : program.gradient.parts()) cost += part.plan(0).cost(lanes);
        return cost;
    }

    @Override
    public long cost() {
        return program.gradient.parts().stream()
                .mapToLong(part -> part.plan(0).cost())
                .sum();
    }

    @Override
    public Evaluator evaluator(int lanes) {
        return new Evaluator() {
            private final Task density = new Task(program.density, lanes, false);
            private final Task gradient = new Task(program.gradient, lanes, false);
            private final Task hessian = new Task(program.gradient, lanes, true);
            private final Task outputs = new Task(program.outputs, lanes, false);
            private final double[][] value = new double[1][];
            private final double[][] slope = new double[1][0];

            @Override
            public void evaluate(int count, double[][] x, double[] logDensity, double @Nullable [][] slopes) {
                evaluate(count, x, logDensity, slopes, Workers.ONE);
            }

            @Override
            public void evaluate(
                    int count, double[][] x, double[] logDensity, double @Nullable [][] slopes, Workers workers) {
                value[0] = logDensity;
                if (slopes == null) density.from(x).into(value).run(count, workers);
                else gradient.from(x).into(value).into(slopes).run(count, workers);
            }

            @Override
            public void hessianTimes(
                    int count,
                    double[][] x,
                    double[][] direction,
                    double[] logDensity,
                    double[][] slopes,
                    double[][] product) {
                if (!hasTangents) {
                    differenced(this, count, x, direction, product);
                    evaluate(count, x, logDensity, slopes);
                    return;
                }
                value[0] = logDensity;
                if (slope[0].length < count) slope[0] = new double[count];
                hessian.from(x)
                        .from(direction)
                        .into(value)
                        .into(slopes)
                        .into(slope)
                        .into(product)
                        .run(count);
            }

            @Override
            public void constrain(int count, double[][] x, double[][] shown) {
                outputs.from(x).into(shown).run(count);
            }

            @Override
            public Optional<String> fault(double[] x) {
                return program.fault(program.density, x);
            }
        };
    }

    /** The Hessian times a direction, as a central difference of gradients. */
    private static void differenced(
            Evaluator evaluator, int lanes, double[][] x, double[][] direction, double[][] product) {
        double[] steps = Vectors.of(
                lanes,
                i -> STEP
                        / Math.max(
                                Double.MIN_NORMAL,
                                Vectors.largest(Vectors.map(Lanes.column(direction, i), Math::abs))));
        States moved = new States(x.length, lanes);
        for (int side = 1; side >= -1; side -= 2) {
            for (int k = 0; k < x.length; k++) {
                for (int i = 0; i < lanes; i++) moved.x[k][i] = x[k][i] + side * steps[i] * direction[k][i];
            }
            evaluator.evaluate(lanes, moved.x, moved.logDensity, side > 0 ? product : moved.gradient);
        }
        for (int k = 0; k < x.length; k++) {
            for (int i = 0; i < lanes; i++) product[k][i] = (product[k][i] - moved.gradient[k][i]) / (2 * steps[i]);
        }
    }

    @Override
    public synchronized Optional<Target> onLine() {
        if (line == null && dimension() == 1)
            line = new ParameterTarget(
                    ModelOnLine.of(this), Stan.observable(this, parameters().get(0)));
        return Optional.ofNullable(line);
    }

    @Override
    public String toString() {
        return program.toString();
    }
}
