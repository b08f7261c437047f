package org.mixrate.coupling.walk;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Model;
import org.mixrate.chain.Target;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** The joint law of a model's coordinates and of some standard normal scores, which follow them. */
public record ScoredModel(Model model, int scores) implements Model {

    /** Some draws of the model, each with scores from the stream of this key. */
    public Snapshots extended(Snapshots draws, long key) {
        Snapshots joint = new Snapshots(dimension(), draws.looks, draws.chains);
        System.arraycopy(draws.x, 0, joint.x, 0, draws.x.length);
        System.arraycopy(draws.logDensity, 0, joint.logDensity, 0, draws.draws());
        Streams stream = Streams.of(key);
        for (int k = model.dimension(); k < dimension(); k++) Arrays.setAll(joint.x[k], i -> stream.normal(0));
        addScores(draws.draws(), joint.x, joint.logDensity, null);
        return joint;
    }

    @Override
    public List<String> coordinates() {
        return Stream.concat(
                        model.coordinates().stream(),
                        IntStream.rangeClosed(1, scores).mapToObj(k -> "score " + k))
                .toList();
    }

    @Override
    public int dimension() {
        return model.dimension() + scores;
    }

    @Override
    public List<String> outputs() {
        return model.outputs();
    }

    @Override
    public int lanes() {
        return model.lanes();
    }

    @Override
    public long cost() {
        return model.cost();
    }

    @Override
    public Optional<Target> onLine() {
        return Optional.empty();
    }

    @Override
    public Evaluator evaluator(int lanes) {
        Evaluator inner = model.evaluator(lanes);
        return new Evaluator() {
            @Override
            public void evaluate(int count, double[][] x, double[] logDensity, double @Nullable [][] gradient) {
                inner.evaluate(count, own(x), logDensity, gradient == null ? null : own(gradient));
                addScores(count, x, logDensity, gradient);
            }

            @Override
            public void hessianTimes(
                    int count,
                    double[][] x,
                    double[][] direction,
                    double[] logDensity,
                    double[][] gradient,
                    double[][] product) {
                inner.hessianTimes(count, own(x), own(direction), logDensity, own(gradient), own(product));
                addScores(count, x, logDensity, gradient);
                for (int k = model.dimension(); k < x.length; k++) Lanes.scaled(count, -1, direction[k], product[k]);
            }

            @Override
            public void constrain(int count, double[][] x, double[][] outputs) {
                inner.constrain(count, own(x), outputs);
            }

            @Override
            public Optional<String> fault(double[] x) {
                return inner.fault(Arrays.copyOf(x, model.dimension()));
            }
        };
    }

    private double[][] own(double[][] rows) {
        return Arrays.copyOf(rows, model.dimension());
    }

    private void addScores(int lanes, double[][] x, double[] logDensity, double @Nullable [][] gradient) {
        for (int k = model.dimension(); k < x.length; k++) {
            for (int i = 0; i < lanes; i++) logDensity[i] -= x[k][i] * x[k][i] / 2;
            if (gradient != null) Lanes.scaled(lanes, -1, x[k], gradient[k]);
        }
    }
}
