package org.mixrate.coupling.pilot;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.chain.Target;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;

/** A model in the coordinates of some {@link Rescaling}s, for HMC to move in. It has no Hessian. */
record RescaledModel(Model model, List<Rescaling> rescalings) implements Model {
    /** A variable with more coordinates is an array of effects. The others may be their scales and means. */
    private static final int FEW = 4;

    private static final int MOST_SHARED = 12;

    /** From draws of the target. */
    static RescaledModel fit(PooledModel density, States draws) {
        List<String> names = density.model().coordinates();
        Collection<List<Integer>> variables = IntStream.range(0, names.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        k -> GeneratedQuantities.variable(names.get(k)), LinkedHashMap::new, Collectors.toList()))
                .values();
        List<Rescaling.Shift> shifts = variables.stream()
                .filter(own -> own.size() <= FEW)
                .flatMap(List::stream)
                .limit(MOST_SHARED)
                .map(k -> Rescaling.Shift.of(density, draws, k))
                .toList();
        List<Rescaling> found = variables.stream()
                .filter(array -> array.size() > FEW)
                .flatMap(array -> Rescaling.fit(
                        shifts, array.stream().mapToInt(Integer::intValue).toArray())
                        .stream())
                .toList();
        return new RescaledModel(density.model(), found);
    }

    /** In place, from its own coordinates to the model's. */
    void restore(int lanes, double[][] x) {
        for (Rescaling rescaling : rescalings) rescaling.restore(lanes, x);
    }

    /** The other way, with log π and its gradient. */
    void pullBack(int lanes, double[][] x, double[] logDensity, double[][] gradient) {
        for (Rescaling rescaling : rescalings) rescaling.pullBack(lanes, x, logDensity, gradient);
    }

    @Override
    public List<String> coordinates() {
        return model.coordinates();
    }

    @Override
    public List<String> outputs() {
        return List.of();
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
    public Evaluator evaluator(int width) {
        return over(model.evaluator(width), Whitening.identity(dimension()), width);
    }

    /** From an evaluator of the model, one in its own coordinates after a whitening. */
    Evaluator over(Evaluator inner, Whitening whitening, int width) {
        States at = new States(dimension(), width);
        return new Evaluator() {
            @Override
            public void evaluate(int lanes, double[][] z, double[] logDensity, double @Nullable [][] gradient) {
                whitening.colour(lanes, z, at.x);
                restore(lanes, at.x);
                inner.evaluate(lanes, at.x, logDensity, at.gradient);
                pullBack(lanes, at.x, logDensity, at.gradient);
                if (gradient != null) whitening.pullBack(lanes, at.gradient, gradient);
            }

            @Override
            public void hessianTimes(
                    int lanes,
                    double[][] z,
                    double[][] direction,
                    double[] logDensity,
                    double[][] gradient,
                    double[][] product) {
                throw new UnsupportedOperationException();
            }

            @Override
            public void constrain(int lanes, double[][] z, double[][] outputs) {}

            @Override
            public Optional<String> fault(double[] z) {
                return Optional.empty();
            }
        };
    }
}
