package org.mixrate.lang.quantile;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Op;
import org.mixrate.numerics.LaneFlags;

/**
 * Evaluates {@link Op#QUANTILE} and {@link Op#QUANTILE_SLOPE}. Quadrature asks for the same shapes and scores at one x
 * after another, so continuous results are kept in a bounded table, keyed by their exact arguments. Not thread-safe.
 */
public final class Quantiles {
    /** An entry is its family's code plus 1, the score, three shapes, the quantile, and four slopes or NaN. */
    private static final int ENTRY = 10;

    private static final int VALUE = 5;
    private static final int FEWEST_ENTRIES = 1 << 10;
    private static final int MOST_ENTRIES = 1 << 17;
    private static final int PROBES = 4;

    private final boolean remembers;
    private final Set<QuantileFamily> vectorised;
    private double[] table = new double[0];
    private int stored;
    private final Map<QuantileFamily, QuantileLanes> onLanes = new EnumMap<>(QuantileFamily.class);

    /**
     * Random scores never recur, so a simulation does better without the table. Either way it gives the same bits, except
     * that a simulation takes the truncated normal on lanes. Quadrature needs the same digits at every score.
     */
    public Quantiles(boolean remembers) {
        this(remembers, remembers ? Set.of() : Set.of(QuantileFamily.TRUNCATED_NORMAL));
    }

    private Quantiles(boolean remembers, Set<QuantileFamily> vectorised) {
        this.remembers = remembers;
        this.vectorised = vectorised;
    }

    /** Takes each law's quickest way, whose last digits differ from those of quadrature. */
    public static Quantiles quickest() {
        return new Quantiles(false, EnumSet.allOf(QuantileFamily.class));
    }

    public static QuantileFamily family(Op op, double immediate) {
        return QuantileFamily.of(op == Op.QUANTILE ? (int) immediate : (int) immediate / Op.QUANTILE_ARITY);
    }

    public double apply(Op op, double immediate, double score, double a, double b, double c) {
        QuantileFamily family = family(op, immediate);
        int k = argument(op, immediate);
        if (lanes(family, k, 1) == null) return single(family, k, score, a, b, c);
        double[] out = new double[1];
        apply(op, immediate, 1, new double[] {score}, new double[] {a}, new double[] {b}, new double[] {c}, out);
        return out[0];
    }

    private double single(QuantileFamily family, int k, double score, double a, double b, double c) {
        double quick = family.law == null ? Double.NaN : family.law.tabulated(k, score, a, b, c);
        return Double.isNaN(quick) ? invert(family, k, score, a, b, c) : quick;
    }

    /** On lanes. Neighbouring ones often share an outer draw, and with it all four arguments. */
    public void apply(
            Op op, double immediate, int n, double[] score, double[] a, double[] b, double[] c, double[] out) {
        QuantileFamily family = family(op, immediate);
        ContinuousLaw law = family.law;
        int k = argument(op, immediate);
        QuantileLanes lanes = lanes(family, k, n);
        if (lanes != null) lanes.run(n, score, a, b, c, out);
        for (int i = next(0, n, lanes); i < n; i = next(i + 1, n, lanes)) {
            double quick = law == null ? Double.NaN : law.tabulated(k, score[i], a[i], b[i], c[i]);
            if (Double.isNaN(quick)) {
                boolean same =
                        i > 0 && score[i] == score[i - 1] && a[i] == a[i - 1] && b[i] == b[i - 1] && c[i] == c[i - 1];
                quick = same ? out[i - 1] : invert(family, k, score[i], a[i], b[i], c[i]);
            }
            out[i] = quick;
        }
    }

    /** The next lane that is still to do. */
    private static int next(int from, int n, @Nullable QuantileLanes done) {
        return done == null ? from : LaneFlags.next(from, n, done.left);
    }

    /** Null where it goes lane by lane, as for a slope. */
    private @Nullable QuantileLanes lanes(QuantileFamily family, int k, int n) {
        ContinuousLaw law = family.law;
        if (law == null || k != ContinuousLaw.VALUE || !vectorised.contains(family)) return null;
        QuantileLanes known = onLanes.get(family);
        if (known != null && known.left.length >= n) return known;
        return onLanes.compute(family, (key, narrower) -> law.lanes(narrower == null ? n : 2 * n));
    }

    private static int argument(Op op, double immediate) {
        return op == Op.QUANTILE ? ContinuousLaw.VALUE : (int) immediate % Op.QUANTILE_ARITY;
    }

    private double invert(QuantileFamily family, int k, double score, double a, double b, double c) {
        ContinuousLaw law = family.law;
        if (law == null) return k == ContinuousLaw.VALUE ? count(family, score, a, b, c) : 0;
        if (!remembers) {
            double t = law.quantile(score, a, b, c);
            return k == ContinuousLaw.VALUE ? t : law.slope(k, t, score, a, b, c);
        }
        int entry = find(law, family.code() + 1, score, a, b, c);
        if (k == ContinuousLaw.VALUE) return table[entry + VALUE];
        int slope = entry + VALUE + 1 + k;
        if (Double.isNaN(table[slope])) table[slope] = law.slope(k, table[entry + VALUE], score, a, b, c);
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
    private int find(ContinuousLaw law, int tag, double score, double a, double b, double c) {
        if (2L * ENTRY * stored >= table.length && table.length < ENTRY * MOST_ENTRIES) {
            table = new double[ENTRY * (table.length == 0 ? FEWEST_ENTRIES : MOST_ENTRIES)];
        }
        long hash = mix(mix(mix(mix(tag, score), a), b), c);
        int entry = 0;
        for (int probe = 0; probe < PROBES; probe++) {
            entry = (((int) hash + probe) & (table.length / ENTRY - 1)) * ENTRY;
            if (table[entry] == 0) break;
            boolean same = table[entry + 1] == score && table[entry + 2] == a && table[entry + 3] == b;
            if (same && table[entry + 4] == c && table[entry] == tag) return entry;
        }
        if (table[entry] == 0) stored++;
        table[entry] = tag;
        table[entry + 1] = score;
        table[entry + 2] = a;
        table[entry + 3] = b;
        table[entry + 4] = c;
        table[entry + VALUE] = law.quantile(score, a, b, c);
        Arrays.fill(table, entry + VALUE + 1, entry + ENTRY, Double.NaN);
        return entry;
    }

    private static long mix(long hash, double value) {
        long bits = Double.doubleToRawLongBits(value);
        long product = (hash ^ bits ^ (bits >>> 32)) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }
}
