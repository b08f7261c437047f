package org.mixrate.proof;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.chain.finite.Transitions;

/** The exact chain that a finite chain's doubles stand for: rows of decimal weights, each row in its own unit. */
final class ExactRows {
    /** A decimal this short was surely written so, and so was a fraction with a denominator this small. */
    private static final int SHORT = 12;

    private static final int MOST_DENOMINATOR = 10_000;

    private ExactRows() {}

    /**
     * A matrix's row is kept as it was given, in units of its sum. A graph's node keeps its chance of staying put, and
     * shares the rest among its moves by their weights.
     */
    static SortedMap<Integer, BigDecimal> row(Transitions transitions, int x) {
        SparseRows moves = transitions.moves();
        OptionalDouble diagonal = transitions.stayWeight(x);
        List<Double> values = new ArrayList<>(List.of(diagonal.orElse(transitions.stay(x))));
        for (int k = moves.start(x); k < moves.end(x); k++) values.add(moves.value(k));
        long unit = commonDenominator(values);
        List<BigDecimal> exact = values.stream()
                .map(value -> unit == 1 ? decimal(value) : BigDecimal.valueOf(Math.round(value * (double) unit)))
                .toList();
        BigDecimal stay = exact.get(0);
        BigDecimal leave = BigDecimal.valueOf(unit).subtract(stay).max(BigDecimal.ZERO);
        BigDecimal total = exact.stream().skip(1).reduce(BigDecimal.ZERO, BigDecimal::add);
        boolean whole = diagonal.isPresent() || total.signum() == 0;

        SortedMap<Integer, BigDecimal> row = new TreeMap<>();
        row.put(x, whole ? stay : stay.multiply(total));
        for (int k = moves.start(x); k < moves.end(x); k++) {
            BigDecimal weight = exact.get(1 + k - moves.start(x));
            row.merge(moves.column(k), whole ? weight : weight.multiply(leave), BigDecimal::add);
        }
        row.values().removeIf(weight -> weight.signum() == 0);
        return row;
    }

    /** The least n such that every value is the rounding of a multiple of 1/n; 1 if decimals serve. */
    private static long commonDenominator(List<Double> values) {
        if (values.stream().allMatch(value -> decimal(value).precision() <= SHORT)) return 1;
        for (int n = 2; n <= MOST_DENOMINATOR; n++) {
            double unit = n;
            if (values.stream().allMatch(value -> value < 1e6 && Math.rint(value * unit) / unit == value)) return n;
        }
        return 1;
    }

    /** The shortest decimal that rounds to the value. */
    static BigDecimal decimal(double value) {
        BigDecimal exact = new BigDecimal(value);
        for (int digits = 15; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits));
            if (rounded.doubleValue() == value) return rounded.stripTrailingZeros();
        }
    }
}
