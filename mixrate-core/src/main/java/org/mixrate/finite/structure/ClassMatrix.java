package org.mixrate.finite.structure;

import java.util.Arrays;
import org.apache.commons.numbers.core.ArithmeticUtils;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.math.Vectors;

/** A transition matrix within one communicating class. Its rows sum to 1 if the class is closed. */
public final class ClassMatrix {
    /** Detailed balance may be missed by this share, which a long cycle's rounding can reach. */
    private static final double BALANCE = 1e-11;

    final SparseRows moves;
    final double[] stay;
    final boolean closed;

    private final int[] level;
    private final double[] logWeight;
    /** The largest share by which {@link #balancedLaw} misses detailed balance. */
    final double imbalance;

    ClassMatrix(SparseRows moves, double[] stay, boolean closed) {
        this.moves = moves;
        this.stay = stay;
        this.closed = closed;
        level = new int[size()];
        logWeight = new double[size()];
        growTree();
        double worst = 0;
        for (int x = 0; x < size(); x++) {
            for (int k = moves.start(x); k < moves.end(x); k++) {
                worst = Math.max(worst, Math.abs(logWeight[x] + logOdds(x, k) - logWeight[moves.column(k)]));
            }
        }
        imbalance = worst;
    }

    /** Gives each state its hops from the first, and the weight that balances the move by which it was reached. */
    private void growTree() {
        Arrays.fill(level, 1, size(), -1);
        int[] queue = new int[size()];
        for (int i = 0, count = 1; i < count; i++) {
            int x = queue[i];
            for (int k = moves.start(x); k < moves.end(x); k++) {
                int y = moves.column(k);
                if (level[y] >= 0) continue;
                level[y] = level[x] + 1;
                logWeight[y] = logWeight[x] + logOdds(x, k);
                queue[count++] = y;
            }
        }
    }

    private double logOdds(int x, int entry) {
        return Math.log(moves.value(entry) / moves.at(moves.column(entry), x));
    }

    public int size() {
        return stay.length;
    }

    /** Whether some weights satisfy detailed balance. */
    public boolean isReversible() {
        return imbalance <= BALANCE;
    }

    /** The stationary law of a reversible closed class. */
    double[] balancedLaw() {
        double top = Arrays.stream(logWeight).max().orElseThrow();
        return normalised(Vectors.map(logWeight, log -> Math.exp(log - top)));
    }

    static double[] normalised(double[] weights) {
        double total = Arrays.stream(weights).sum();
        return Vectors.map(weights, weight -> weight / total);
    }

    /** The greatest common divisor of the lengths of the cycles in a closed class. */
    public int period() {
        int period = 0;
        for (int x = 0; x < size() && period != 1; x++) {
            if (stay[x] > 0) return 1;
            for (int k = moves.start(x); k < moves.end(x); k++) {
                period = ArithmeticUtils.gcd(period, level[x] + 1 - level[moves.column(k)]);
            }
        }
        return period;
    }

    /** The probability of a move from x within the class. For a closed one it is 1 − stay, without cancellation. */
    double leaving(int x) {
        double sum = 0;
        for (int k = moves.start(x); k < moves.end(x); k++) sum += moves.value(k);
        return sum;
    }
}
