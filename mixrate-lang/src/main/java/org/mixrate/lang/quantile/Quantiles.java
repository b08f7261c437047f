package org.mixrate.lang.quantile;

import java.util.Arrays;
import org.mixrate.lang.ir.Op;

/**
 * Evaluates {@link Op#QUANTILE} and {@link Op#QUANTILE_SLOPE}. Quadrature asks for the same shapes and scores at one x
 * after another, so continuous results are kept in a bounded table, keyed by their exact arguments. Not thread-safe.
 */
public final class Quantiles {
    /** An entry is its family's code plus 1, the score, two shapes, the quantile, and three slopes or NaN. */
    private static final int ENTRY = 8;

    private static final int VALUE = 4;
    private static final int FEWEST_ENTRIES = 1 << 10;
    private static final int MOST_ENTRIES = 1 << 17;
    private static final int PROBES = 4;

    private final boolean remembers;
    private double[] table = new double[0];
    private int stored;

    /** Random scores never recur, so a simulation does better without the table. */
    public Quantiles(boolean remembers) {
        this.remembers = remembers;
    }

    public double apply(Op op, double immediate, double score, double a, double b, double c) {
        int code = op == Op.QUANTILE ? (int) immediate : (int) immediate / Op.QUANTILE_ARITY;
        int k = (int) immediate % Op.QUANTILE_ARITY;
        QuantileFamily family = QuantileFamily.of(code);
        LogConcave law = family.law;
        if (law == null) return op == Op.QUANTILE ? count(family, score, a, b, c) : 0;
        if (!remembers) {
            double t = law.quantile(score, a, b);
            return op == Op.QUANTILE ? t : law.slope(k, t, score, a, b);
        }
        int entry = find(law, code + 1, score, a, b);
        if (op == Op.QUANTILE) return table[entry + VALUE];
        int slope = entry + VALUE + 1 + k;
        if (Double.isNaN(table[slope])) table[slope] = law.slope(k, table[entry + VALUE], score, a, b);
        return table[slope];
    }

    private static double count(QuantileFamily family, double score, double a, double b, double c) {
        return switch (family) {
            case BINOMIAL -> DiscreteQuantiles.binomial(score, a, b);
            case POISSON -> DiscreteQuantiles.poisson(score, a);
            case NEG_BINOMIAL -> DiscreteQuantiles.negativeBinomial(score, a, b);
            default -> DiscreteQuantiles.betaBinomial(score, a, b, c);
        };
    }

    /** The entry for these arguments. A new one takes a free place nearby, or else another's. */
    private int find(LogConcave law, int tag, double score, double a, double b) {
        if (2L * ENTRY * stored >= table.length && table.length < ENTRY * MOST_ENTRIES) {
            table = new double[ENTRY * (table.length == 0 ? FEWEST_ENTRIES : MOST_ENTRIES)];
        }
        long hash = mix(mix(mix(tag, score), a), b);
        int entry = 0;
        for (int probe = 0; probe < PROBES; probe++) {
            entry = ((int) hash + probe) * ENTRY & (table.length - 1);
            if (table[entry] == 0) break;
            boolean same = table[entry + 1] == score && table[entry + 2] == a && table[entry + 3] == b;
            if (same && table[entry] == tag) return entry;
        }
        if (table[entry] == 0) stored++;
        table[entry] = tag;
        table[entry + 1] = score;
        table[entry + 2] = a;
        table[entry + 3] = b;
        table[entry + VALUE] = law.quantile(score, a, b);
        Arrays.fill(table, entry + VALUE + 1, entry + ENTRY, Double.NaN);
        return entry;
    }

    private static long mix(long hash, double value) {
        long bits = Double.doubleToRawLongBits(value);
        long product = (hash ^ bits ^ (bits >>> 32)) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }
}
