package org.mixrate.lang.value;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.tape.Operands;
import org.mixrate.lang.tape.Recorder;
import org.mixrate.lang.tape.Tape;
import org.mixrate.lang.tape.Template;
import org.mixrate.lang.value.StanValue.Pending;
import org.mixrate.lang.value.StanValue.Total;
import org.mixrate.math.Numbers;

/** Applies functions of single numbers to values, and records them. */
public final class Elementwise {
    /** An argument with more operands is recorded on its own, which keeps tape functions small. */
    private static final int MOST_OPERANDS = 10;
    /** The same for one with more nodes. */
    private static final int MOST_NODES = 200;

    private static final ScalarFunction WEIGHTED_SUM = new ScalarFunction("f(sum, weight, x) = sum + weight * x");

    private final Recorder recorder;
    private final StepCounter steps;
    private final Products products;
    private final Templates templates;
    private final Operands operands = new Operands();

    public Elementwise(ExpressionGraph graph, Recorder recorder, StepCounter steps) {

        this.recorder = recorder;
        this.steps = steps;
        products = new Products(this, recorder, steps);
        templates = new Templates(graph);
    }

    public Products products() {
        return products;
    }

    /** The shape of a function of containers that are alike and of single numbers; {@code what} names the function. */
    public static Shape common(String what, List<? extends StanValue> arguments) {
        Shape shape = Shape.REAL;
        for (StanValue argument : arguments) {
            Shape next = argument.shape();
            if (next.isScalar()) continue;
            if (shape.isScalar() || shape.kind() == ElementType.INT) {
                if (!shape.isScalar() && !shape.hasSizesOf(next)) throw StanError.sizes(what, shape, next);
                shape = next;
            } else if (!shape.hasTypeOf(next) && next.kind() != ElementType.INT) {
                throw StanError.mistake(
                        what + " cannot take " + shape + " with " + next, "Convert one, as with ' or to_vector.");
            } else if (!shape.hasSizesOf(next)) {
                throw StanError.sizes(what, shape, next);
            }
        }
        return shape.promoted();
    }

    /** Each argument is a single number or has as many elements as the shape. Data are worked out at once. */
    public StanValue map(ScalarFunction function, Shape shape, List<? extends StanValue> arguments) {
        steps.take(1 + shape.size() / 2);
        Templates.Nesting nesting = templates.of(function);
        List<Tensor> tensors = new ArrayList<>(arguments.size());
        boolean data = true;
        for (int k = 0; k < arguments.size(); k++) {
            StanValue argument = arguments.get(k);
            if (argument instanceof Pending pending && fuses(pending, shape)) {
                nesting = nesting.with(pending.template());
                tensors.addAll(pending.operands());
                data = false;
                continue;
            }
            Tensor tensor = force(argument);
            data &= tensor.isData();
            nesting = nesting.with(tensor.isLiteral ? templates.literal(tensor.number(0)) : templates.operand);
            if (!tensor.isLiteral) tensors.add(tensor);
        }
        Pending pending = new Pending(shape, nesting.template(), tensors);
        return data ? force(pending) : pending;
    }

    /** For single numbers. */
    public Tensor apply(ScalarFunction function, Shape scalar, StanValue... arguments) {
        return force(map(function, scalar, List.of(arguments)));
    }

    /** Records a value that is still pending, and gives its elements. */
    public Tensor force(StanValue value) {
        if (value instanceof Tensor tensor) return tensor;
        if (value instanceof Total total) return sum(total);
        Tensor result = new Tensor(value.shape());
        Pending pending = (Pending) value;
        for (int i = 0; i < result.size(); i++) {
            int slot = recorder.evaluate(pending.template(), load(pending, i));
            result.set(i, recorder.number(), slot);
        }
        return result;
    }

    /** Adds all elements. See {@link Recorder#addToTarget}. */
    public void addToTarget(StanValue value, double weight, boolean unnormalised) {
        Pending pending = value instanceof Pending known
                ? known
                : new Pending(value.shape(), templates.operand, List.of(force(value)));
        for (int i = 0; i < pending.shape().size(); i++) {
            recorder.addToTarget(pending.template(), load(pending, i), weight, unnormalised);
        }
    }

    public static void refuseIfFull(Recorder recorder) {
        if (!recorder.tape().isFull()) return;
        throw StanError.mistake(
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

    private Tensor sum(Total total) {
        StanValue sum = Tensor.literal(0, false);
        for (int k = 0; k < total.parts().size(); k++) {
            StanValue part = total.parts().get(k);
            if (!part.shape().isScalar()) part = products.sum(force(part));
            double weight = total.weights().get(k);
            sum = map(
                    WEIGHTED_SUM,
                    Shape.REAL,
                    List.of(sum, Math.abs(weight) == 1 ? Tensor.literal(weight, false) : Tensor.of(weight), part));
        }
        return force(sum);
    }

    private Operands load(Pending pending, int element) {
        refuseIfFull(recorder);
        steps.take(1);
        boolean container = pending.shape().size() > 1;
        operands.broadcast = 0;
        for (int k = 0; k < pending.operands().size(); k++) {
            Tensor tensor = pending.operands().get(k);
            boolean single = tensor.size() == 1;
            operands.slots[k] = tensor.slot(single ? 0 : element);
            operands.numbers[k] = tensor.number(single ? 0 : element);
            if (single && container) operands.broadcast |= 1L << k;
        }
        return operands;
    }
}
