package org.mixrate.lang.value;

import java.util.List;
import org.mixrate.lang.tape.Template;

/** What an expression gives. All but a {@link Table} wait to be recorded, so that a whole line can become one kernel. */
public sealed interface Value permits Table, Value.Pending, Value.Total {
    Shape shape();

    /** A template that is still to be applied to each element of some tables. Single numbers serve every element. */
    record Pending(Shape shape, Template template, List<Table> operands) implements Value {}

    /** A real: the weighted sum of all elements of some values. The target takes it term by term. */
    record Total(List<Value> parts, List<Double> weights) implements Value {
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
