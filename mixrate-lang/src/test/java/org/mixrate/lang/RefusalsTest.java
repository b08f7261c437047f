package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;

/** Each row is the text, the column of the caret, and words that the message must hold. */
class RefusalsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            -theta^2/2            @ 2  @ the variable is x
            2x                    @ 2  @ 2*x
            (x+1)(x-1)            @ 6  @ )*(
            x(1-x)                @ 1  @ x*(...)
            log x                 @ 5  @ log(x)
            x**2                  @ 2  @ Write ^
            ln(x)                 @ 1  @ Did you mean log(x)?
            sqr(x)                @ 1  @ Did you mean sqrt(x)?
            max(x, 0)             @ 1  @ fmax(x, y)
            dot_self(x)           @ 1  @ The functions are
            2*pi                  @ 3  @ pi()
            e^x                   @ 1  @ exp(x)
            x > 0 ? -x : -inf     @ 15 @ negative_infinity()
            normal_lpdf(x, 0, 1)  @ 1  @ normal_lpdf(x | mu, sigma)
            normal(x, 0, 1)       @ 1  @ normal_lpdf(x | mu, sigma)
            dnorm(x)              @ 1  @ normal_lpdf(x | mu, sigma)
            laplace_lpdf(x|0,1)   @ 1  @ double_exponential_lpdf
            gamma(x)              @ 1  @ tgamma(x) or gamma_lpdf(x | alpha, beta)
            normal_lpdf(x | 0)    @ 1  @ takes 3 arguments, not 2
            pow(x | 2)            @ 1  @ takes no bar
            log_sum_exp(x, 1, 2)  @ 1  @ one call inside another
            normal_lpdf(x | 0,-1) @ 19 @ normal needs sigma > 0, but sigma is -1
            log_mix(2, x, x)      @ 9  @ theta <= 1
            normal_rng(0, 1)      @ 1  @ --update
            -(x^2/2               @ 2  @ never closed
            x^2)                  @ 4  @ closes no bracket
            x +                   @ 4  @ a value is missing at the end
            x * / 2               @ 5  @ a value is missing before '/'
            ""                    @ 1  @ nothing to read
            −x^2                  @ 1  @ ASCII minus
            𝑥 + 1                 @ 1  @ U+1D465
            -|x|                  @ 2  @ abs(x)
            0,5*x                 @ 2  @ Decimals take a point
            x > 0 ? 1             @ 10 @ has no ':'
            0 < x < 1             @ 9  @ 0 < x && x < 1
            y = x                 @ 3  @ right-hand side
            x[1]                  @ 2  @ indexing
            x .* x                @ 3  @ element-wise
            x ~ normal(0, 1)      @ 3  @ distribution statement
            if (x > 0) x else 0   @ 1  @ condition ? a : b
            target += -x^2        @ 1  @ 'target' is not supported
            1e999 * x             @ 1  @ out of range
            1e-999 * x            @ 1  @ out of range
            x + log(-1)           @ 5  @ NaN
            """)
    void formulas(String text, int column, String words) {
        assertRefused(() -> Formula.logDensity(text), column, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            normal(0, -1)          @ 11 @ normal needs sigma > 0
            normal(1/0, 1)         @ 8  @ a finite mu
            uniform(2, 1)          @ 12 @ beta > alpha
            normal(0)              @ 1  @ normal(mu, sigma)
            normal                 @ 1  @ normal(mu, sigma)
            normal(mu=0, sigma=1)  @ 8  @ by position
            normal(x, 1)           @ 8  @ A number is needed
            nromal(0, 1)           @ 1  @ Did you mean normal(mu, sigma)?
            Gaussian(0, 1)         @ 1  @ Did you mean normal(mu, sigma)?
            t(3)                   @ 1  @ student_t(nu, mu, sigma)
            laplace(0, 1)          @ 1  @ double_exponential(mu, sigma)
            poisson(3)             @ 1  @ The distributions are normal,
            -x^2/2                 @ 1  @ as a log density
            """)
    void targets(String text, int column, String words) {
        assertRefused(() -> Formula.target(text), column, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            mla(step=1)                @ 1  @ Did you mean mala?
            slice()                    @ 1  @ hmc(step=0.25, leapfrogs=4)
            nuts(maxdepth=0)           @ 15 @ maxdepth must be a whole number from 1 to 20
            nuts(step=0)               @ 11 @ step must be positive
            0.5                        @ 1  @ a name with its settings
            rwm                        @ 1  @ needs its setting step
            rwm(step=-1)               @ 10 @ step must be positive
            rwm(stpe=1)                @ 5  @ Did you mean step?
            rwm(step=1, step=2)        @ 13 @ given twice
            rwm(1, 2)                  @ 8  @ too many
            hmc(step=1)                @ 1  @ needs its setting leapfrogs
            hmc(step=1, leapfrogs=2.5) @ 23 @ whole number
            hmc(step=1, leapfrogs=0)   @ 23 @ from 1 to
            hmc(1, 1e10)               @ 8  @ out of range
            """)
    void samplers(String text, int column, String words) {
        assertRefused(() -> Formula.sampler(text), column, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            1,0    @ 1 @ lower end first
            0      @ 2 @ 0,inf
            0:1    @ 2 @ 0,inf
            0,1,2  @ 4 @ two ends
            0,Inf  @ 3 @ Write inf.
            (0,1   @ 1 @ never closed
            0,0/0  @ 3 @ NaN
            """)
    void supports(String text, int column, String words) {
        assertRefused(() -> Formula.support(text), column, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            real y = x;                       @ 1  @ never assigns x
            ""                                @ 1  @ never assigns x
            real y = y; x = y;                @ 10 @ used before it is assigned
            real y = 1; x = y(2);             @ 17 @ y*(...)
            for (x in 1:2) {}                 @ 6  @ it is the state
            real y; x = y;                    @ 13 @ used before it is assigned
            real y; if (x > 0) y = 1; x = y;  @ 31 @ on every path
            { real y = 1; } x = y;            @ 21 @ unknown name 'y'
            y = 1; x = y;                     @ 1  @ real y = 1;
            real x = 1;                       @ 6  @ it is the state
            int k = x; x = k;                 @ 9  @ this value is real
            int k = 4; k /= 2; x = k;         @ 17 @ this value is real
            x = normal_rng(x, -1);            @ 19 @ normal needs sigma > 0
            x = binomial_rng(2.5, x);         @ 18 @ N is 2.5
            x = normal_rng(x);                @ 5  @ normal_rng(mu, sigma)
            x = normal(x, 1);                 @ 5  @ Write normal_rng(mu, sigma)
            x = rnorm(1, x, 1);               @ 5  @ Write normal_rng(mu, sigma)
            x = poison_rng(x);                @ 5  @ poisson_rng(lambda)
            x = categorical_rng(x);           @ 5  @ The discrete ones are
            x ~ normal(0, 1);                 @ 3  @ x = normal_rng(0, 1);
            target += -x^2;                   @ 1  @ --log-density
            normal_rng(x, 1)                  @ 1  @ assigns nothing
            real y = 1 x = y;                 @ 12 @ ';' is missing
            x = (1 + x;                       @ 5  @ never closed
            x = 2x;                           @ 6  @ 2*x
            x = ;                             @ 5  @ a value is missing
            { x = 1;                          @ 9  @ ends too soon
            if x > 0 x = 1;                   @ 4  @ round brackets
            if (x = 1) x = 2;                 @ 7  @ write ==
            while (x > 0) x -= 1;             @ 1  @ 'while' is not supported
            vector[2] v;                      @ 1  @ single numbers
            real<lower=0> y;                  @ 5  @ no bounds
            for (i in 1:x) x = 1;             @ 13 @ constant ints
            for (i in 1:2) i = 1;             @ 16 @ index cannot be assigned
            for (i in 1:20000) x += 1;        @ 1  @ 10,000 passes
            for (i in 1:65) x += std_normal_rng(); @ 22 @ The limit is 64
            """)
    void updates(String text, int column, String words) {
        assertRefused(() -> Formula.update(text), column, words);
    }

    @Test
    void aTruncationMustLeaveMass() {
        assertRefused(() -> Formula.target("gamma(3, 1)", new Support(-2, 0)), 1, "no mass");
    }

    @Test
    void theMessageShowsTheLineWithACaret() {
        assertThatThrownBy(() -> Formula.logDensity("1 +\n\t2x")).hasMessage("""
                an operator is missing before 'x' (line 2, column 3)
                   2x
                    ^
                To multiply, write 2*x.""");
    }

    @Test
    void aLongLineIsClipped() {
        assertRefused(() -> Formula.logDensity("x+".repeat(500) + "y"), 1001, "\n  ..." + "x+".repeat(25) + "y\n");
    }

    @Test
    void everyKindOfNestingIsLimited() {
        for (String deep : new String[] {"(", "-", "x^", "x?x:", "exp("}) {
            assertThatThrownBy(() -> Formula.logDensity(deep.repeat(20_000) + "x"))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("The limit is 100 levels");
        }
        assertRefused(() -> Formula.update("{".repeat(20_000)), 103, "The limit is 100 levels");
    }

    private static void assertRefused(ThrowingCallable reading, int column, String words) {
        assertThatThrownBy(reading)
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("(line 1, column " + column + ")", words);
    }
}
