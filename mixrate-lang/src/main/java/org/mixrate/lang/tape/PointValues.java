package org.mixrate.lang.tape;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.run.DomainAnalysis;
import org.mixrate.lang.run.Routine;

/** Every slot of a tape at one point, with no check made, to explain a failure. Not thread-safe. */
public final class PointValues {
    /** An operation outside its domain: where it stands, what it was given and what it gave. */
    public record Origin(int place, Node operation, List<Double> arguments, double value) {}

    private final Tape tape;
    private final Replay replay;

    /** Each slot's position among the plan's results. */
    private final int[] positions;

    public PointValues(ExpressionGraph graph, Tape tape) {
        this.tape = tape;
        List<Integer> slots = IntStream.rangeClosed(1, tape.size())
                .filter(call -> !(tape.operations[call] instanceof Check) && !tape.isTerm(call))
                .boxed()
                .toList();
        positions = new int[tape.size() + 1];
        for (int i = 0; i < slots.size(); i++) positions[slots.get(i)] = i;
        replay = new Replay(Plan.ofSlots(graph, tape, slots, 0), 1, false, false);
    }

    public void run(double[] point) {
        for (int k = 0; k < point.length; k++) replay.input(k)[0] = point[k];
        replay.run(1, true);
    }

    public double value(int slot) {
        return replay.result(positions[slot])[0];
    }

    /** What made a slot NaN or infinite; empty if it is finite, or that came from overflow. */
    public Optional<Origin> origin(int slot) {
        if (Double.isFinite(value(slot))) return Optional.empty();
        for (int call = tape.owner(slot); ; ) {
            int from = call;
            if (!(tape.operations[call] instanceof TapeFunction function)) {
                int[] lost = IntStream.range(0, tape.arity(from))
                        .map(k -> tape.operand(from, k))
                        .filter(operand -> !Double.isFinite(value(operand)))
                        .toArray();
                if (lost.length == 0) return Optional.empty();
                call = tape.owner(lost[0]);
                continue;
            }
            DomainAnalysis analysis = analyse(function, call);
            Node source = analysis.source(function.node);
            if (source.arity() > 0) {
                if (analysis.origin(function.node) == null) return Optional.empty();
                List<Double> arguments = IntStream.range(0, source.arity())
                        .mapToObj(k -> analysis.value(source.argument(k)))
                        .toList();
                return Optional.of(new Origin(tape.place(call), source, arguments, analysis.value(source)));
            }
            if (!Routine.readsLanes(source)) return Optional.empty();
            call = tape.owner(tape.operand(call, Routine.index(source)));
        }
    }

    private DomainAnalysis analyse(TapeFunction function, int call) {
        List<Node> read = Node.schedule(function.node).stream()
                .filter(node -> node.op() == Op.INPUT)
                .toList();
        double[] inputs = new double
                [1
                        + read.stream()
                                .mapToInt(node -> (int) node.immediate())
                                .max()
                                .orElse(0)];
        for (Node input : read) {
            int k = Routine.index(input);
            inputs[(int) input.immediate()] =
                    Routine.readsLanes(input) ? value(tape.operand(call, k)) : tape.number(call, k);
        }
        DomainAnalysis analysis = new DomainAnalysis(List.of(function.node));
        analysis.run(inputs);
        return analysis;
    }
}
