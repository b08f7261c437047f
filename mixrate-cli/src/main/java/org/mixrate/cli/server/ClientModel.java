package org.mixrate.cli.server;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Model;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Target;
import org.mixrate.cli.server.ClientFunction.Output;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/** A density that a client evaluates, with its gradient. The Hessian comes from differences of that. */
final class ClientModel implements Model {
    /** The points at which the outputs are compared with each other, and with the coordinates. */
    private static final int SHOWN_POINTS = 32;

    private final ClientFunction density;
    private final Optional<ClientFunction> transform;
    private final List<String> coordinates;
    private final List<String> labels;
    private final List<String> outputs;
    private final List<String> declared;
    private final List<String> parameters;
    private final long cost;
    private final double error;
    private final boolean noisy;
    private long batches;
    private double highest = Double.NEGATIVE_INFINITY;

    /** Refuses a function that fails the {@link FunctionChecks}, or has large {@link RoundingErrors}. */
    ClientModel(Json description, Connection connection) {
        String name = description.get("name").word();
        coordinates = ClientFunction.coordinates(description);
        int d = coordinates.size();
        cost = ClientFunction.cost(description, 1000L * d);
        density = new ClientFunction(
                connection,
                description.get("function"),
                name,
                List.of(d),
                List.of(new Output("log densities", 0), new Output("gradients", d)));
        Json shown = description.get("outputs");
        outputs = shown.isAbsent()
                ? coordinates
                : ClientFunction.names(shown.get("names"), shown.get("names").words());
        declared = shown.get("parameters").isAbsent()
                ? outputs
                : outputs.subList(0, shown.get("parameters").whole(1, outputs.size()));
        transform = Optional.of(shown)
                .filter(given -> !given.isAbsent())
                .map(given -> new ClientFunction(
                        connection,
                        given.get("function"),
                        "the transform of " + name,
                        List.of(d),
                        List.of(new Output("values", outputs.size()))));
        double[][] probes = FunctionChecks.probes(d, transform.isPresent() ? SHOWN_POINTS : 1);
        double[][] values = transform.map(function -> function.at(probes)).orElse(probes);
        parameters = transform.isPresent() ? varying(values, declared) : declared;
        labels = apartFromOutputs(ClientFunction.names(description.get("labels"), coordinates), probes, values);
        double[][] checked = FunctionChecks.probes(d, FunctionChecks.POINTS);
        FunctionChecks.requirePure(density, checked);
        RoundingErrors rounding = new RoundingErrors(density, checked, d);
        rounding.requireLogDensity();
        rounding.requireDifferentiable(1, "gradient");
        error = rounding.share();
        noisy = error > 0;
        for (double[] point : Matrices.transpose(checked))
            FunctionChecks.requireGradient(density, point, labels, noisy);
    }

    /** An output with a coordinate's label is taken to be that coordinate, so one that is not must not share it. */
    private List<String> apartFromOutputs(List<String> given, double[][] probes, double[][] values) {
        Map<String, double[]> shown = new HashMap<>();
        for (int k = 0; k < values.length; k++) shown.put(outputs.get(k), values[k]);
        return IntStream.range(0, probes.length)
                .mapToObj(k -> Arrays.equals(probes[k], shown.getOrDefault(given.get(k), probes[k]))
                        ? given.get(k)
                        : "unconstrained(" + given.get(k) + ")")
                .toList();
    }

    /** Leaves out the entries that a matrix's type fixes or repeats. */
    private static List<String> varying(double[][] values, List<String> names) {
        Set<List<Double>> seen = new HashSet<>();
        List<String> varying = new ArrayList<>();
        for (int k = 0; k < names.size(); k++) {
            double first = values[k][0];
            boolean fixed = Arrays.stream(values[k]).allMatch(value -> Math.abs(value - first) <= 64 * Math.ulp(first));
            if (!fixed && seen.add(DoubleList.boxed(values[k]))) varying.add(names.get(k));
        }
        return varying;
    }

    @Override
    public List<String> coordinates() {
        return coordinates;
    }

    @Override
    public List<String> labels() {
        return labels;
    }

    @Override
    public List<String> outputs() {
        return outputs;
    }

    @Override
    public List<String> declared() {
        return declared;
    }

    @Override
    public List<String> parameters() {
        return parameters;
    }

    @Override
    public double rounding() {
        return error;
    }

    @Override
    public int lanes() {
        return Moves.LANES;
    }

    @Override
    public long cost() {
        return cost;
    }

    /**
     * The line's methods would know nothing of a transform, and answer for the coordinate in the parameter's name. Their
     * quadrature would never settle on a noisy function.
     */
    @Override
    public Optional<Target> onLine() {
        return dimension() == 1 && outputs.equals(labels) && !noisy
                ? Optional.of(Model.asTarget(this))
                : Optional.empty();
    }

    @Override
    public Evaluator evaluator(int lanes) {
        return new Batches();
    }

    @Override
    public String toString() {
        return density.name + " on R^" + dimension();
    }

    /**
     * Far in a tail, rounding can flatten a sound log density and not its gradient, so only a point in the bulk is
     * checked. There the log density of a normal law is about d / 2 below its top, and the margin is chosen by judgement.
     */
    private synchronized void recheck(int lanes, double[][] x, double[] logDensity) {
        int best = -1;
        for (int i = 0; i < lanes; i++) {
            if (Double.isFinite(logDensity[i]) && (best < 0 || logDensity[i] > logDensity[best])) best = i;
        }
        if (best < 0) return;
        highest = Math.max(highest, logDensity[best]);
        if (FunctionChecks.RECHECKED.contains(++batches) && logDensity[best] > highest - 10 - 2.0 * dimension())
            FunctionChecks.requireGradient(density, Lanes.column(x, best), labels, noisy);
    }

    private final class Batches implements Evaluator {
        @Override
        public void evaluate(int lanes, double[][] x, double[] logDensity, double @Nullable [][] gradient) {
            double[][] values = new double[gradient == null ? 1 : 1 + gradient.length][];
            values[0] = logDensity;
            if (gradient != null) System.arraycopy(gradient, 0, values, 1, gradient.length);
            density.apply(lanes, x, values);
            recheck(lanes, x, logDensity);
        }

        @Override
        public void hessianTimes(
                int lanes,
                double[][] x,
                double[][] direction,
                double[] logDensity,
                double[][] gradient,
                double[][] product) {
            evaluate(lanes, x, logDensity, gradient);
            BatchDifferences.along(density, noisy, lanes, x, direction, gradient, product);
        }

        @Override
        public void constrain(int lanes, double[][] x, double[][] values) {
            if (transform.isPresent()) transform.get().apply(lanes, x, values);
            else Lanes.copy(x, 0, values, 0, lanes);
        }

        @Override
        public Optional<String> fault(double[] x) {
            return Optional.empty();
        }
    }
}
