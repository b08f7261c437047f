package org.mixrate.lang.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.value.StanValue.Total;

/** Stan's operators on values, but for those that may skip an operand and those that solve equations. */
public record Operators(Elementwise elementwise) {
    private static final Map<String, ScalarFunction> FUNCTIONS = pieces();
    private static final ScalarFunction NEGATION = new ScalarFunction("f(a) = -a");
    private static final ScalarFunction NOT = new ScalarFunction("f(a) = !a");
    /** The half keeps a quotient that is whole from being rounded down. */
    private static final String QUOTIENT = "trunc((a + (a < 0 ? -0.5 : 0.5)) / b)";

    private static final ScalarFunction INT_DIVISION = new ScalarFunction("f(a, b) = " + QUOTIENT);
    private static final ScalarFunction REMAINDER = new ScalarFunction("f(a, b) = a - b * " + QUOTIENT);
    /** Up to here a whole power that comes from the data is compiled as one. */
    private static final int SMALL_POWER = 16;
    /** A longer sum is recorded, since each term that joins it copies the others. */
    private static final int MOST_PARTS = 64;

    private static Map<String, ScalarFunction> pieces() {
        Map<String, ScalarFunction> pieces = new HashMap<>();
        for (String sign : List.of("+", "-", "*", "/", "^", "<", "<=", ">", ">=", "==", "!=")) {
            pieces.put(sign, new ScalarFunction("f(a, b) = a " + sign + " b"));
        }
        for (String sign : List.of("*", "/", "^")) pieces.put("." + sign, pieces.get(sign));
        return pieces;
    }

    public StanValue prefix(String operator, StanValue a) {
        if (operator.equals("+")) return a;
        if (operator.equals("!")) return elementwise.map(NOT, Shape.INT, List.of(single(operator, a)));
        if (a instanceof Tensor tensor && tensor.isLiteral)
            return Tensor.literal(-tensor.number(0), a.shape().is(ElementType.INT));
        return a instanceof Total ? total(List.of(a), -1) : elementwise.map(NEGATION, a.shape(), List.of(a));
    }

    /** Of ints, {@code /} rounds towards zero. */
    public StanValue infix(String operator, StanValue a, StanValue b) {
        Shape left = a.shape();
        Shape right = b.shape();
        boolean whole = left.is(ElementType.INT) && right.is(ElementType.INT);
        boolean scalars = left.isScalar() && right.isScalar();
        if (operator.startsWith("%") || (whole && divides(operator))) return divide(operator, a, b, whole);
        if (scalars && a instanceof Tensor x && b instanceof Tensor y && x.isData() && y.isData()) {
            Tensor quick = ofData(operator, x.number(0), y.number(0), whole);
            if (quick != null) return quick;
        }
        if (scalars && (a instanceof Total || b instanceof Total)) {
            Total total = ofTotals(operator, a, b);
            if (total != null) return total.parts().size() > MOST_PARTS ? elementwise.force(total) : total;
        }
        if (operator.equals("*") && left.isAlgebraic() && right.isAlgebraic()) {
            return elementwise.products().multiply(elementwise.force(a), elementwise.force(b));
        }
        ScalarFunction function = Objects.requireNonNull(FUNCTIONS.get(operator));
        if (isComparison(operator))
            return elementwise.map(function, Shape.INT, List.of(single(operator, a), single(operator, b)));
        if (!left.isScalar() && !right.isScalar() && (operator.equals("*") || operator.equals("/"))) {
            throw StanError.mistake(
                    operator + " cannot take " + left + " with " + right,
                    "Write ." + operator + " to work element by element.");
        }
        if (operator.equals("^") && left.is(ElementType.MATRIX)) {
            throw StanError.mistake("^ cannot take " + left, "Write .^ to work element by element, or matrix_power.");
        }
        boolean power = operator.endsWith("^");
        Shape shape = whole && !power ? Shape.INT : Elementwise.common(operator, List.of(a, b));
        return elementwise.map(function, shape, List.of(a, power ? exponent(b) : b));
    }

    /** The sum of all elements of some values, times a weight. */
    public static Total total(List<StanValue> values, double weight) {
        if (values.size() == 1 && !(values.get(0) instanceof Total)) return new Total(values, List.of(weight));
        if (values.size() == 1 && weight == 1) return (Total) values.get(0);
        List<StanValue> parts = new ArrayList<>();
        List<Double> weights = new ArrayList<>();
        for (StanValue value : values) {
            Total total = value instanceof Total known ? known : new Total(List.of(value), List.of(1.0));
            parts.addAll(total.parts());
            for (double own : total.weights()) weights.add(weight * own);
        }
        return new Total(parts, weights);
    }

    public static StanValue single(String what, StanValue value) {
        if (value.shape().isScalar()) return value;
        throw StanError.mistake(what + " takes single numbers, not " + value.shape(), "Loop over the elements.");
    }

    public static boolean divides(String operator) {
        return operator.startsWith("%") || operator.endsWith("/");
    }

    private static boolean isComparison(String operator) {
        return "<>=!".indexOf(operator.charAt(0)) >= 0;
    }

    private static StanValue exponent(StanValue power) {
        if (!(power instanceof Tensor tensor) || !tensor.shape().isScalar() || !tensor.isData()) return power;
        double number = tensor.number(0);
        return number == Math.rint(number) && Math.abs(number) <= SMALL_POWER ? Tensor.literal(number, false) : power;
    }

    private StanValue divide(String operator, StanValue a, StanValue b, boolean whole) {
        if (!whole)
            throw StanError.mistake(
                    operator + " takes ints, not " + a.shape() + " and " + b.shape(), "Reals have / and fmod.");
        if (b instanceof Tensor divisor && divisor.isData() && divisor.number(0) == 0) {
            throw StanError.fault("an int is divided by zero", "Guard the division with an if.");
        }
        return elementwise.map(operator.equals("%") ? REMAINDER : INT_DIVISION, Shape.INT, List.of(a, b));
    }

    /** Indices and conditions are most of what a loop works out, so they skip the templates. */
    private static @Nullable Tensor ofData(String operator, double a, double b, boolean whole) {
        return switch (operator) {
            case "+" -> arithmetic(a + b, whole);
            case "-" -> arithmetic(a - b, whole);
            case "*" -> arithmetic(a * b, whole);
            case "<" -> Tensor.of(a < b ? 1 : 0);
            case "<=" -> Tensor.of(a <= b ? 1 : 0);
            case ">" -> Tensor.of(a > b ? 1 : 0);
            case "==" -> Tensor.of(a == b ? 1 : 0);
            default -> null;
        };
    }

    private static Tensor arithmetic(double value, boolean whole) {
        if (!whole) return Tensor.of(value);
        if (value == (int) value) return Tensor.of((int) value);
        throw StanError.fault(
                "an int overflows, or is used before it is assigned",
                "Ints lie within ±" + Integer.MAX_VALUE + ". Use a real beyond that.");
    }

    private static @Nullable Total ofTotals(String operator, StanValue a, StanValue b) {
        if (operator.equals("+")) return total(List.of(a, b), 1);
        if (operator.equals("-")) return total(List.of(a, total(List.of(b), -1)), 1);
        if (operator.equals("*") && a instanceof Tensor factor && a.isData())
            return total(List.of(b), factor.number(0));
        if (!(b instanceof Tensor factor) || !b.isData()) return null;
        if (operator.equals("*")) return total(List.of(a), factor.number(0));
        return operator.equals("/") && factor.number(0) != 0 ? total(List.of(a), 1 / factor.number(0)) : null;
    }
}
