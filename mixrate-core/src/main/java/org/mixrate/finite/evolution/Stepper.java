package org.mixrate.finite.evolution;

import java.util.Arrays;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.chain.finite.Transitions;
import org.mixrate.finite.structure.Vectors;

/** Moves the deviation μ − π of a law forward by any number of steps, in the cheapest way. Safe to share. */
public final class Stepper {
    private static final int MOST_DENSE_STATES = 1024;
    /** A product in a dense loop takes this share of the time of one in a sparse loop. */
    private static final double DENSE_SHARE = 0.3;
    /** Following a law takes about as much as so many jumps to its last step. */
    private static final int JUMPS = 4;
    /** Past so many standard deviations, a binomial's weights sum to less than rounding. */
    private static final double REACH = 8.5;
    /** Chebyshev's polynomials are bounded under weights 1 / π, which magnify rounding where a state is rarer than this. */
    private static final double RAREST = 1e-9;

    private static final double ROUNDING = 4 * Math.ulp(1.0);

    private final Transitions transitions;
    private final double[] law;
    private final boolean chebyshev;
    private final Powers powers;
    private final long denseFrom;

    /** {@code starts} is how many laws will be followed, which sets when powers of the matrix pay. */
    public Stepper(Transitions transitions, double[] law, boolean reversible, int starts) {
        this.transitions = transitions;
        this.law = law;
        chebyshev = reversible && Arrays.stream(law).allMatch(mass -> mass >= RAREST);
        powers = new Powers(law.length, this::step);
        double size = law.length;
        long steps = 2;
        while (steps < Long.MAX_VALUE / 2
                && (size > MOST_DENSE_STATES || JUMPS * sparseWork(steps) < denseWork(steps) * (JUMPS + size / starts)))
            steps *= 2;
        denseFrom = steps;
    }

    /** How many times the matrix is applied for so many steps. */
    private double products(long steps) {
        return chebyshev ? Math.min((double) steps, Math.ceil(REACH * Math.sqrt((double) steps))) : (double) steps;
    }

    private double sparseWork(long steps) {
        return products(steps) * (transitions.moves().entries() + 2.0 * law.length);
    }

    private double denseWork(long steps) {
        return DENSE_SHARE * law.length * law.length * (Long.SIZE - Long.numberOfLeadingZeros(steps));
    }

    /** Of {@link #advance}, in about nanoseconds. */
    double work(long from, long to) {
        return isDense(from, to) ? denseWork(to - from) : sparseWork(to - from);
    }

    private boolean isDense(long from, long to) {
        return to >= denseFrom && denseWork(to - from) < sparseWork(to - from);
    }

    /** The total variation by which the law at this step may be off. Errors add up as in a random walk. */
    double rounding(long step) {
        double sparse = (double) Math.min(step, denseFrom);
        return ROUNDING * (Math.pow(1 + sparse, chebyshev ? 0.75 : 0.5) + (step < denseFrom ? 0 : Long.SIZE));
    }

    /** δₓ − π. */
    double[] start(int state) {
        double[] deviation = law.clone();
        Vectors.scale(deviation, -1);
        deviation[state] += 1;
        return deviation;
    }

    /** The deviation at step {@code to}, from that at step {@code from}. */
    double[] advance(double[] deviation, long from, long to) {
        long steps = to - from;
        if (steps == 0) return deviation;
        double[] moved = deviation;
        if (isDense(from, to)) moved = powers.apply(deviation, steps);
        else if (2 * products(steps) < steps) moved = byChebyshev(deviation, steps);
        else for (long step = 0; step < steps; step++) moved = step(moved);
        // Rounding leaves a total, which no step would shrink.
        Vectors.addTimes(moved, -Arrays.stream(moved).sum(), law);
        return moved;
    }

    /** Pⁿ = E T_|S|(P) for the end S of a simple random walk of n steps, which rarely passes a few √n (Carne's formula). */
    private double[] byChebyshev(double[] deviation, long steps) {
        double[] sum = new double[law.length];
        double[] former = step(deviation);
        double[] current = deviation;
        double weight = 1;
        double total = 0;
        for (long degree = 0, last = (long) products(steps); degree <= last; degree++) {
            if ((steps - degree) % 2 == 0) {
                double both = degree == 0 ? weight : 2 * weight;
                Vectors.addTimes(sum, both, current);
                total += both;
                weight *= (double) (steps - degree) / (double) (steps + degree + 2);
            }
            double[] next = step(current);
            for (int x = 0; x < next.length; x++) next[x] = 2 * next[x] - former[x];
            former = current;
            current = next;
        }
        Vectors.scale(sum, 1 / total);
        return sum;
    }

    private double[] step(double[] deviation) {
        SparseRows moves = transitions.moves();
        double[] moved = new double[deviation.length];
        for (int x = 0; x < deviation.length; x++) {
            if (Math.abs(deviation[x]) < Powers.TINY) continue;
            moved[x] += transitions.stay(x) * deviation[x];
            double share = transitions.share(x) * deviation[x];
            for (int k = moves.start(x), end = moves.end(x); k < end; k++)
                moved[moves.column(k)] += share * moves.value(k);
        }
        return moved;
    }

    /** The total variation distance that a deviation stands for. No step raises it. */
    static double variation(double[] deviation) {
        double sum = 0;
        for (double mass : deviation) sum += Math.abs(mass);
        return sum / 2;
    }

    /** The norm of its density in L²(π). No step raises it. */
    double chi(double[] deviation) {
        double sum = 0;
        for (int x = 0; x < law.length; x++) {
            if (deviation[x] != 0) sum += deviation[x] / law[x] * deviation[x];
        }
        return Math.sqrt(sum);
    }
}
