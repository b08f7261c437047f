package org.mixrate.result;

import java.util.List;

/**
 * What stands behind a rate: the weight, and how W_g ≤ ρ was checked.
 *
 * @param quantiles the weight and the constant at a few quantiles of the stationary law, ascending
 * @param points how many points W_g was evaluated at, none of them used in the search for the weight
 * @param from the leftmost of those points
 * @param to the rightmost of those points
 * @param error the quadrature error at the worst point; the rate includes it
 */
public record Certificate(Weight weight, List<Row> quantiles, int points, double from, double to, double error) {
    public Certificate {
        quantiles = List.copyOf(quantiles);
    }

    /** g(x) and C(x) at the quantile x of the given probability. */
    public record Row(double probability, double x, double weight, double constant) {}
}
