package org.mixrate.finite.structure;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.numbers.core.ArithmeticUtils;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.chain.finite.StrongComponents;
import org.mixrate.math.Vectors;

/** A transition matrix within one communicating class. Its rows sum to 1 if the class is closed. */
public final class ClassMatrix {
    /** Detailed balance may be missed by this share, which a long cycle's rounding can reach. */
    private static final double BALANCE = 1e-11;

    /** The product with the time reversal is formed from at most so many terms, which take some hundred megabytes. */
    private static final double MOST_PRODUCTS = 1e7;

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

    /**
     * P P*, a step and then one of the time reversal under a positive law. It is reversible, and its second eigenvalue is
     * the square of the factor by which P contracts in L²(π) (Fill, 1991). Empty if it is reducible or too large.
     */
    public Optional<ClassMatrix> withReversal(double[] law) {
        SparseRows inflow = moves.transposed();
        double products = 0;
        for (int z = 0; z < size(); z++) products += Math.pow(inflow.length(z) + 1, 2);
        if (products > MOST_PRODUCTS) return Optional.empty();
        Entries entries = new Entries(true);
        double[] diagonal = new double[size()];
        for (int z = 0; z < size(); z++) {
            // The index one past the moves into z stands for staying there.
            int end = inflow.end(z) + (stay[z] > 0 ? 1 : 0);
            for (int i = inflow.start(z); i < end; i++) {
                int x = i < inflow.end(z) ? inflow.column(i) : z;
                double forth = x == z ? stay[z] : inflow.value(i);
                for (int k = inflow.start(z); k < end; k++) {
                    int y = k < inflow.end(z) ? inflow.column(k) : z;
                    double both = forth * (y == z ? stay[z] : inflow.value(k)) * (law[y] / law[z]);
                    if (x == y) diagonal[x] += both;
                    else entries.add(x, y, both);
                }
            }
        }
        return Optional.of(entries.summed(size()))
                .filter(product -> new StrongComponents(product).all().size() == 1)
                .map(product -> new ClassMatrix(product, diagonal, true))
                .filter(ClassMatrix::isReversible);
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
