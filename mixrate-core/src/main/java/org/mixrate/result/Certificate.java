package org.mixrate.result;

import java.util.List;
import java.util.Optional;

/**
 * What stands behind a bound C(x) ρⁿ: the weight, and how it was checked.
 *
 * @param quantiles the weight and the constant at a few quantiles of the stationary law, ascending
 * @param points how many points the contraction was evaluated at, none of them used in the search for the weight
 * @param from the leftmost of those points
 * @param to the rightmost of those points
 * @param error the quadrature error at the worst point; the rate includes it
 * @param rate the ρ that goes with the weight's constants
 * @param steps m, the number of steps over which terms of opposite sign may cancel; 1 if each step contracts by ρ
 * @param shortRun a larger ρ with a much smaller C(x), if one was found that promises a shorter burn-in
 * @param singleStep if m is above 1, the best bound that was found from a single step
 */
public record Certificate(
        Weight weight,
        List<Row> quantiles,
        int points,
        double from,
        double to,
        double error,
        double rate,
        long steps,
        Optional<Certificate> shortRun,
        Optional<Certificate> singleStep) {
    public Certificate {
        quantiles = List.copyOf(quantiles);
    }

    /** g(x) and C(x) at the quantile x of the given probability. */
    public record Row(double probability, double x, double weight, double constant) {}

    /** The best certificate in whose metric every single step contracts, which may be this one. */
    public Optional<Certificate> oneStep() {
        return steps == 1 ? Optional.of(this) : singleStep;
    }

    /** The same weight and check, with this rate and these other bounds. */
    public Certificate with(
            double otherRate, Optional<Certificate> otherShortRun, Optional<Certificate> otherSingleStep) {
        return new Certificate(
                weight, quantiles, points, from, to, error, otherRate, steps, otherShortRun, otherSingleStep);
    }
}
