package org.mixrate.lang.tape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.run.Calculator;

/** How a {@link Template} is recorded, once it is known which of its operands are data. */
sealed interface Recipe {
    enum Use {
        VALUE,
        /** It is added to the target. */
        TERM,
        /** The same, without its summands that depend on data alone. */
        UNNORMALISED_TERM
    }

    /**
     * Sets of operands, as bits.
     *
     * @param recurring the slots that several calls have read already
     * @param broadcast see {@link Operands#broadcast}
     */
    record Roles(long varying, long recurring, long broadcast, Use use) {}

    record Variant(Roles roles, Recipe recipe) {}

    /** Some numbers that depend on data alone, with room to work them out. */
    final class Numbers {
        final int count;
        private final Calculator calculator;
        private final double[] values;

        Numbers(List<Node> nodes) {
            count = nodes.size();
            calculator = new Calculator(nodes, 1);
            values = new double[calculator.size()];
        }

        Numbers at(Operands operands) {
            calculator.run(operands.numbers, 0, values);
            return this;
        }

        double get(int k) {
            return values[calculator.result(k)];
        }
    }

    record Data(Numbers value) implements Recipe {}

    /** One of the operands as it is. */
    record Operand(int index) implements Recipe {}

    /** A choice that the data make. An arm is worked out when it is first taken. */
    @SuppressWarnings("ArrayRecordComponent")
    record Branch(
            Node whole,
            Node condition,
            Roles roles,
            Numbers test,
            @Nullable Recipe[] arms) implements Recipe {}

    /** A call of a kernel on the results of other recipes. The arrays are room for its operands and numbers. */
    @SuppressWarnings("ArrayRecordComponent")
    record Call(Kernel kernel, List<Recipe> operands, Numbers data, int[] slots, double[] numbers) implements Recipe {}

    /** Terms of the target, each with a weight. One more weight is the part that is data alone. */
    record Sum(List<Call> terms, Numbers weights) implements Recipe {}
}
