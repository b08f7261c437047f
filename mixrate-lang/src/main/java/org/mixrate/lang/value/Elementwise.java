package org.mixrate.lang.value;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.lower.Piece;
import org.mixrate.lang.tape.Operands;
import org.mixrate.lang.tape.Recorder;
import org.mixrate.lang.tape.Tape;
import org.mixrate.lang.tape.Template;
import org.mixrate.lang.value.Value.Pending;
import org.mixrate.lang.value.Value.Total;
import org.mixrate.math.Numbers;

/** Applies functions of single numbers to values, and records them. */
public final class Elementwise {
    /** An argument with more operands is recorded on its own, which keeps kernels small. */
    private static final int MOST_OPERANDS = 10;
    /** The same for one with more nodes. */
    private static final int MOST_NODES = 200;

    private static final Piece WEIGHTED_SUM = new Piece("f(sum, weight, x) = sum + weight * x");

    private final Recorder recorder;
    private final Steps steps;
    private final Products products;
    private final Templates templates;
    private final Operands operands = new Operands();

    public Elementwise(Graph graph, Recorder recorder, Steps steps) {

        this.recorder = recorder;
        this.steps = steps;
        products = new Products(this, recorder, steps);
        templates = new Templates(graph);
    }

    public Products products() {
        return products;
    }

    /** The shape of a function of containers that are alike and of single numbers; {@code what} names the function. */
    public static Shape common(String what, List<? extends Value> arguments) {
        Shape shape = Shape.REAL;
        for (Value argument : arguments) {
            Shape next = argument.shape();
            if (next.isScalar()) continue;
            if (shape.isScalar() || shape.kind() == Kind.INT) {
                if (!shape.isScalar() && !shape.hasSizesOf(next)) throw Refusal.sizes(what, shape, next);
                shape = next;
            } else if (!shape.hasTypeOf(next) && next.kind() != Kind.INT) {
                throw Refusal.mistake(
                        what + " cannot take " + shape + " with " + next, "Convert one, as with ' or to_vector.");
            } else if (!shape.hasSizesOf(next)) {
                throw Refusal.sizes(what, shape, next);
            }
        }
        return shape.promoted();
    }

    /** Each argument is a single number or has as many elements as the shape. Data are worked out at once. */
    public Value map(Piece piece, Shape shape, List<? extends Value> arguments) {
        steps.take(1 + shape.size() / 2);
        Templates.Nesting nesting = templates.of(piece);
        List<Table> tables = new ArrayList<>(arguments.size());
        boolean data = true;
        for (int k = 0; k < arguments.size(); k++) {
            Value argument = arguments.get(k);
            if (argument instanceof Pending pending && fuses(pending, shape)) {
                nesting = nesting.with(pending.template());
                tables.addAll(pending.operands());
                data = false;
                continue;
            }
            Table table = settle(argument);
            data &= table.isData();
            nesting = nesting.with(table.isLiteral ? templates.literal(table.number(0)) : templates.operand);
            if (!table.isLiteral) tables.add(table);
        }
        Pending pending = new Pending(shape, nesting.template(), tables);
        return data ? settle(pending) : pending;
    }

    /** For single numbers. */
    public Table apply(Piece piece, Shape scalar, Value... arguments) {
        return settle(map(piece, scalar, List.of(arguments)));
    }

    public Table settle(Value value) {
        if (value instanceof Table table) return table;
        if (value instanceof Total total) return sum(total);
        Pending pending = (Pending) value;
        Table result = new Table(pending.shape());
        for (int i = 0; i < result.size(); i++) {
            int slot = recorder.evaluate(pending.template(), load(pending, i));
            result.set(i, recorder.number(), slot);
        }
        return result;
    }

    /** Adds all elements. See {@link Recorder#addToTarget}. */
    public void addToTarget(Value value, double weight, boolean unnormalised) {
        Pending pending = value instanceof Pending known
                ? known
                : new Pending(value.shape(), templates.operand, List.of(settle(value)));
        for (int i = 0; i < pending.shape().size(); i++) {
            recorder.addToTarget(pending.template(), load(pending, i), weight, unnormalised);
        }
    }

    static void refuseIfFull(Recorder recorder) {
        if (!recorder.tape().isFull()) return;
        throw Refusal.mistake(
                "the program is too large, or a loop does not end",
                "The limit is " + Numbers.count(Tape.MOST_CALLS) + " operations that depend on the parameters, with "
                        + Numbers.count(Tape.MOST_ENTRIES) + " operands in all.");
    }

    private boolean fuses(Pending pending, Shape shape) {
        Template template = pending.template();
        return template.operands() <= MOST_OPERANDS
                && template.size() <= MOST_NODES
                && pending.shape().size() == shape.size();
    }

    private Table sum(Total total) {
        Value sum = Table.literal(0, false);
        for (int k = 0; k < total.parts().size(); k++) {
            Value part = total.parts().get(k);
            if (!part.shape().isScalar()) part = products.sum(settle(part));
            double weight = total.weights().get(k);
            sum = map(
                    WEIGHTED_SUM,
                    Shape.REAL,
                    List.of(sum, Math.abs(weight) == 1 ? Table.literal(weight, false) : Table.of(weight), part));
        }
        return settle(sum);
    }

    private Operands load(Pending pending, int element) {
        refuseIfFull(recorder);
        steps.take(1);
        boolean container = pending.shape().size() > 1;
        operands.broadcast = 0;
        for (int k = 0; k < pending.operands().size(); k++) {
            Table table = pending.operands().get(k);
            boolean single = table.size() == 1;
            operands.slots[k] = table.slot(single ? 0 : element);
            operands.numbers[k] = table.number(single ? 0 : element);
            if (single && container) operands.broadcast |= 1L << k;
        }
        return operands;
    }
}
