package org.mixrate.lang.program;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.lang.solver.PointProcedure;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.tape.Procedure;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Streams;

/**
 * The normal scores of the draws in transformed data and in generated quantities.
 *
 * <p>Those of the data come from one fixed stream. Those of generated quantities are inputs. A lane that needs more passes
 * of a loop starts again on a deeper recording, and must get the same draws there, or its law would be wrong. So a draw
 * is known by its place: a hash of its number, and of those of the loops and calls around it.
 */
final class DrawScores {

    /** The key of the stream for transformed data. */
    private static final long DATA_KEY = 1;

    boolean drewData;
    private final Interpreter run;
    private final Streams stream = Streams.of(DATA_KEY);
    private final Map<ScalarFunction, List<Node>> schedules = new HashMap<>();
    private @Nullable Quantiles quantiles;

    private @Nullable DrawPlaces first;
    private boolean isFirst;
    private final Map<Long, Integer> slots = new HashMap<>();
    private int keySlot;
    private long place;

    DrawScores(Interpreter run) {
        this.run = run;
    }

    void generate(DrawPlaces places) {
        first = places;
    }

    boolean isGenerating() {
        return first != null;
    }

    /** Makes the inputs that are known, as the generated quantities begin. */
    void begin() {
        DrawPlaces places = Objects.requireNonNull(first);
        isFirst = !places.isTaken;
        places.isTaken = true;
        place = 0;
        keySlot = run.recorder.input();
        for (long known : places.places) slots.put(known, run.recorder.input());
    }

    /** A loop or a call begins. However many draws it makes, it counts as one for those that follow it. */
    long enter() {
        long outer = ++place;
        place = Streams.key(outer, 0);
        return outer;
    }

    void leave(long outer) {
        place = outer;
    }

    /** The quantile at a new score, which takes the place of the first argument. */
    Tensor draw(ScalarFunction quantile, Shape scalar, List<Tensor> arguments) {
        if (!run.block.equals(ProgramText.GENERATED)) return ofData(quantile, scalar, arguments);
        arguments.set(0, Tensor.of(Shape.REAL, 0, slot(++place)));
        return run.elementwise.force(run.elementwise.map(quantile, scalar, arguments));
    }

    private int slot(long here) {
        if (isFirst) {
            Objects.requireNonNull(first).places.add(here);
            return run.recorder.input();
        }
        Integer known = slots.get(here);
        return known != null ? known : 1 + run.recorder.solve(new KeyedScore(here), new int[] {keySlot});
    }

    private Tensor ofData(ScalarFunction quantile, Shape scalar, List<Tensor> arguments) {
        drewData = true;
        arguments.set(0, Tensor.of(stream.normal(0)));
        List<Node> schedule = schedules.computeIfAbsent(
                quantile,
                function -> Node.schedule(function.on(
                        run.graph,
                        IntStream.range(0, arguments.size())
                                .mapToObj(run.graph::input)
                                .toList())));
        run.steps.take(schedule.size());
        Map<Node, Double> values = new HashMap<>();
        double value = 0;
        for (Node node : schedule) {
            double[] read = Vectors.of(node.arity(), k -> Objects.requireNonNull(values.get(node.argument(k))));
            value = switch (node.op()) {
                case CONSTANT -> node.immediate();
                case INPUT -> arguments.get((int) node.immediate()).number(0);
                case SELECT -> read[read[0] != 0 ? 1 : 2];
                case QUANTILE -> quantiles().apply(node.op(), node.immediate(), read[0], read[1], read[2], read[3]);
                default -> Scalars.applyAsStan(node.op(), node.immediate(), read[0], read[read.length - 1]);
            };
            values.put(node, value);
        }
        return Tensor.of(scalar, value, 0);
    }

    private Quantiles quantiles() {
        if (quantiles == null) quantiles = new Quantiles(false);
        return quantiles;
    }

    /** The score of the stream that a place and the bits of another score key. */
    private record KeyedScore(long place) implements PointProcedure {

        @Override
        public int results() {
            return 1;
        }

        @Override
        public long cost() {
            return 100;
        }

        @Override
        public Procedure.Solution at(double[] key) {
            double score = Streams.of(Streams.key(Double.doubleToLongBits(key[0]), place))
                    .normal(0);
            return new Procedure.Solution(new double[] {score}, adjoints -> new double[1]);
        }
    }
}
