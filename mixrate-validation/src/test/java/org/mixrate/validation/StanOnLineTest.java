package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Target;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.result.Rate;
import org.mixrate.result.Verdict;

/** Programs with one parameter get the line's methods. */
class StanOnLineTest {
    /** On the logit scale, a grid's spectrum gives 0.940320. */
    @Test
    void aCoin() {
        Target coin = Stan.model("parameters { real<lower=0, upper=1> theta; } model { 5 ~ binomial(10, theta); }")
                .onLine()
                .orElseThrow();
        Rate rate = Convergence.of(Samplers.randomWalk(0.25).on(coin)).rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.GEOMETRIC);
        assertThat(rate.rate().orElseThrow()).isBetween(0.940318, 0.9409);
    }

    @Test
    void aMeanOfManyObservationsIsANormalTarget() {
        double[] y = new SplittableRandom(1).doubles(10_000, 1000, 1010).toArray();
        Target mean = Stan.model(
                        "data { vector[10000] y; } parameters { real m; } model { y ~ normal(m, 100); }",
                        "{\"y\": " + Arrays.toString(y) + "}")
                .onLine()
                .orElseThrow();
        assertThat(rateOfWalk(mean)).isCloseTo(rateOfWalk(Formula.target("normal(0, 1)")), within(1e-4));
    }

    /**
     * The pump failures of Gaver and O'Muircheartaigh (1987). A quasi-Monte Carlo grid gives the rate 0.3196. W itself
     * reaches 0.68, so this needs a weight, found from rows that are mixtures of many panels.
     */
    @Test
    @Tag("slow")
    void theGibbsSamplerOfThePumps() {
        String program = """
                data { int N; vector[N] t; array[N] int x; }
                parameters { real<lower=0> beta; }
                update { beta = gamma_rng(0.01 + 1.802 * N, 1 + sum(gamma_rng(1.802 + to_vector(x), beta + t))); }""";
        String data = """
                {"N": 10, "t": [94.3, 15.7, 62.9, 126, 5.24, 31.4, 1.05, 1.05, 2.1, 10.5], "x": [5, 1, 5, 14, 3, 19, 1, 1, 4, 22]}""";
        Rate rate = Convergence.of(Chain.of(Stan.sweep(program, data).onLine().orElseThrow()))
                .rate();
        assertThat(rate.rate().orElseThrow()).isBetween(0.3191, 0.3296);
    }

    private static double rateOfWalk(Target target) {
        return Convergence.of(Samplers.randomWalk(0.5).on(target)).rate().rate().orElseThrow();
    }
}
