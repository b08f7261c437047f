package org.mixrate.proof.statement;

import java.math.BigDecimal;

/**
 * A proved bound: the chain has one stationary law π, and W1(δₓPⁿ, π) ≤ C(x) ρⁿ for every start x and every n ≥ 0.
 *
 * @param chain in words
 * @param reachesTarget whether π is a sampler's target
 * @param rate ρ, exactly
 * @param constant C(x), as a formula
 */
public record Theorem(String chain, boolean reachesTarget, BigDecimal rate, String constant) {
    /** The theorem as a paper can state it. */
    public String sentence() {
        return "The Markov chain P given by " + chain + " has exactly one stationary law π"
                + (reachesTarget ? ", the target," : ",") + " and W1(δₓPⁿ, π) ≤ " + constant + "·"
                + rate.toPlainString() + "ⁿ for every start x and every n ≥ 0.";
    }
}
