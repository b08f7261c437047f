package org.mixrate.lang;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Model;
import org.mixrate.chain.Target;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.tape.VectorPlan;
import org.mixrate.numerics.Workers;

/** A Stan program's density, on the unconstrained scale. */
final class StanModel implements Model {
    final StanProgram program;
    private @Nullable Target line;
    private @Nullable StanProgram inverse;

    StanModel(StanProgram program) {
        this.program = program;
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
    public Optional<Model.SinglePoints> singlePoints() {
 if (program.recording(0).tape().hasProcedure()) return Optional.empty();
        VectorPlan plan =
                VectorPlan.of(program.recording(0).graph(), program.recording(0).tape());
        return Optional.of(new Model.SinglePoints(plan.cost(), () -> new PointGradient(plan, program.gradient)));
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
