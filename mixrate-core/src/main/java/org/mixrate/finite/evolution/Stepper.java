package org.mixrate.finite.evolution;

import java.util.Arrays;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.chain.finite.Transitions;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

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

    /** With Chebyshev's polynomials, rounding is taken to grow as this power of the steps, by judgement. */
    private static final double CHEBYSHEV_GROWTH = 0.75;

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

    /** The work of {@link #advance}, in about nanoseconds. */
    double work(long from, long to) {
        return isDense(from, to) ? denseWork(to - from) : sparseWork(to - from);
    }

    private boolean isDense(long from, long to) {
        return to >= denseFrom && denseWork(to - from) < sparseWork(to - from);
    }

    /** The total variation by which the law at this step may be off. Errors add up as in a random walk. */
    double rounding(long step) {
        double sparse = (double) Math.min(step, denseFrom);
        return ROUNDING
                * (Math.pow(1 + sparse, chebyshev ? CHEBYSHEV_GROWTH : 0.5) + (step < denseFrom ? 0 : Long.SIZE));
    }

    /** δₓ − π. */
    double[] start(int state) {
        double[] deviation = Vectors.times(-1, law);
        deviation[state] += 1;
        return deviation;
    }

    /** The deviation at step {@code to}, from that at step {@code from}. */
    double[] advance(double[] deviation, long from, long to) {
        if (from == to) return deviation;
        if (isDense(from, to)) return balanced(powers.apply(deviation, to - from));
        return balanced(pushed(new double[][] {deviation.clone()}, to - from, this::addStep)[0]);
    }

    /** The deviations of so many starts in a row at one step. Side by side in lanes, they take a fraction of the time. */
    double[][] fromStarts(int first, int count, long step) {
        double[][] deviations = new double[count][];
        Arrays.setAll(deviations, i -> start(first + i));
        return advanceAll(deviations, step);
    }

    /** Each of the deviations, so many steps later. */
    double[][] advanceAll(double[][] deviations, long steps) {
        if (isDense(0, steps))
            return Arrays.stream(deviations)
                    .map(deviation -> advance(deviation, 0, steps))
                    .toArray(double[][]::new);
        double[][] moved = Matrices.transpose(pushed(Matrices.transpose(deviations), steps, this::addStepInLanes));
        for (double[] deviation : moved) balanced(deviation);
        return moved;
    }

    /** The work of {@link #advanceAll} for each deviation, if the steps are a power of 2. */
    double workOfEach(long steps) {
        return isDense(0, steps) ? denseWork(1) : workInLanes(steps);
    }

    /** The work of {@link #fromStarts} for each start. */
    double workInLanes(long step) {
        return isDense(0, step) ? denseWork(step) : DENSE_SHARE * sparseWork(step);
    }

    /** Removes the total mass that rounding leaves in a deviation, since no step would shrink it. */
    private double[] balanced(double[] deviation) {
        Vectors.addTimes(deviation, -Arrays.stream(deviation).sum(), law);
        return deviation;
    }

    private double[][] pushed(double[][] deviations, long steps, MatrixPower.Product product) {
        return 2 * products(steps) < steps
                ? MatrixPower.byChebyshev(deviations, steps, (long) products(steps), product)
                : MatrixPower.stepByStep(deviations, steps, product);
    }

    private double[] step(double[] deviation) {
        return MatrixPower.stepByStep(new double[][] {deviation}, 1, this::addStep)[0];
    }

    /** For one law, which is the only row. */
    private void addStep(double factor, double[][] from, double[][] sum) {
        SparseRows moves = transitions.moves();
        double[] deviation = from[0];
        double[] moved = sum[0];
        for (int x = 0; x < deviation.length; x++) {
            if (Math.abs(deviation[x]) < Powers.TINY) continue;
            moved[x] += factor * transitions.stay(x) * deviation[x];
            double share = factor * transitions.share(x) * deviation[x];
            for (int k = moves.start(x), end = moves.end(x); k < end; k++)
                moved[moves.column(k)] += share * moves.value(k);
        }
    }

    /** For a law in each lane, with a row for each state. */
    private void addStepInLanes(double factor, double[][] from, double[][] sum) {
        SparseRows moves = transitions.moves();
        for (int x = 0; x < from.length; x++) {
            Vectors.addTimes(sum[x], factor * transitions.stay(x), from[x]);
            for (int k = moves.start(x); k < moves.end(x); k++)
                Vectors.addTimes(sum[moves.column(k)], factor * transitions.probability(x, k), from[x]);
        }
    }

    /** The total variation distance that a deviation stands for. No step raises it. */
    static double variation(double[] deviation) {
        double sum = 0;
        for (double mass : deviation) sum += Math.abs(mass);
        return sum / 2;
    }

    /** The L²(π) norm of a deviation's density, which is the root of the χ² divergence. No step raises it. */
    double chi(double[] deviation) {
        double sum = 0;
        for (int x = 0; x < law.length; x++) {
            if (deviation[x] != 0) sum += deviation[x] / law[x] * deviation[x];
        }
        return Math.sqrt(sum);
    }
}
