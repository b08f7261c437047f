package org.mixrate.lang.value;

import java.util.List;
import org.mixrate.lang.tape.Template;

/**
 * The value of an expression. Any but a {@link Tensor} is recorded only when it is needed, so that a whole statement
 * can become one call on the tape.
 */
public sealed interface StanValue permits Tensor, Tuple, StanValue.Pending, StanValue.Total {
    Shape shape();

    /** A template that is still to be applied to each element of some tensors. Single numbers serve every element. */
    record Pending(Shape shape, Template template, List<Tensor> operands) implements StanValue {}

    /** A real: the weighted sum of all elements of some values. The target takes it term by term. */
    record Total(List<StanValue> parts, List<Double> weights) implements StanValue {
        @Override
        public Shape shape() {
            return Shape.REAL;
        }
    }

    /** Whether it is known without the parameters. */
    default boolean isData() {
        return false;
    }
}
