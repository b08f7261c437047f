package org.mixrate.lang.tape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.run.ScalarEvaluator;

/** How a {@link Template} is recorded, once it is known which of its operands are data. */
sealed interface Specialisation {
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

    record Variant(Roles roles, Specialisation specialisation) {}

    /** Some numbers that depend on data alone, with room to work them out. */
    final class Numbers {
        final int count;
        private final ScalarEvaluator calculator;
        private final double[] values;

        Numbers(List<Node> nodes) {
            count = nodes.size();
            calculator = new ScalarEvaluator(nodes, 1);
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

    record Data(Numbers value) implements Specialisation {}

    /** One of the operands as it is. */
    record Operand(int index) implements Specialisation {}

    /** A choice that the data make. An arm is worked out when it is first taken. */
    @SuppressWarnings("ArrayRecordComponent")
    record Branch(
            Node whole,
            Node condition,
            Roles roles,
            Numbers test,
            @Nullable Specialisation[] arms) implements Specialisation {}

    /** A call of a function on the results of other specialisations. The arrays are room for its operands and numbers. */
    @SuppressWarnings("ArrayRecordComponent")
    record Call(TapeFunction function, List<Specialisation> operands, Numbers data, int[] slots, double[] numbers)
            implements Specialisation {}

    /** Terms of the target, each with a weight. One more weight is the part that is data alone. */
    record Sum(List<Call> terms, Numbers weights) implements Specialisation {}
}
