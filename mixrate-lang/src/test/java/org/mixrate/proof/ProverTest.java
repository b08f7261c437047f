package org.mixrate.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Convergence;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.chain.finite.Weights;
import org.mixrate.finite.transport.Transport;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Progress;
import org.mixrate.proof.statement.ChainText;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.proof.statement.Theorem;
import org.mixrate.reason.ProofReason;
import org.mixrate.result.Rate;
import org.mixrate.result.finite.FiniteRate;

class ProverTest {
    private static final Prover PROVER = Prover.standard().withThreads(1);

    /** Its true rate is 0.917664. */
    private static final Proof.Found WALK =
            (Proof.Found) PROVER.withSlack(0.5).prove(ChainText.target("normal(0, 1)", "rwm(step=0.5)"));

    /** Its second eigenvalue is 1 − 0.1 − 0.2. */
    private static final Proof.Found TWO_STATES =
            (Proof.Found) PROVER.prove(TransitionMatrix.of(new double[][] {{0.9, 0.1}, {0.2, 0.8}}));

    private static final Rate ANY_RATE = Convergence.of(Chain.of(Formula.update("x = normal_rng(x / 2, 1);")))
            .withThreads(1)
            .rate();

    private static ChainText chain(String formula, String sampler) {
        return sampler == null ? ChainText.update(formula) : ChainText.logDensity(formula, sampler);
    }

    private static void assertRefused(String certificate, ProofReason code) {
        assertThatThrownBy(() -> PROVER.verify(certificate))
                .isInstanceOfSatisfying(
                        ProofException.class,
                        refusal -> assertThat(refusal.reason().code()).isEqualTo(code));
    }

    /** Linear chains contract by their slope. For x − tanh x the tail decides: min over λ of exp(λ²/2 − λ), and so it does on a Laplace target. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x = normal_rng(-0.9 * x + 3, 1);                    |          | 0.9
            real m = x - tanh(x); x = m + std_normal_rng();     |          | 0.6065306
            x = normal_rng(x / 2, 1 + 0.3 * sin(x));            |          | 0.5
            -(x - 1000.1)^2 / 0.02                              | ula(0.1) | 0.5
            -abs(x - 0.1)                                       | rwm(1)   | 0.93766
            -x^2 / 2                                            | mala(1)  | 0.47394
            """)
    void aProvedRateIsAboveTheTruthAndWithinATenthOfItsGap(String formula, String sampler, double truth) {
        Theorem theorem = PROVER.prove(chain(formula, sampler)).proved().orElseThrow();
        assertThat(theorem.rate().doubleValue()).isBetween(truth, truth + (1 - truth) / 10);
    }

    /** The search is told that these have a rate, so it is the enclosures that must find the fault. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -2 * log1p(x^2 / 3)                                 | rwm(2)    | TAIL_NOT_ENCLOSED
            -x^4 / 4                                            | mala(0.3) | TAIL_NOT_ENCLOSED
            -x^2 / 2 + 1e-30 * x^4                              | rwm(1)    | TAIL_NOT_ENCLOSED
            -x^2 / 2                                            | ula(2.01) | TAIL_NOT_ENCLOSED
            x = normal_rng(x / 2 + 1e-40 * x^3, 1);             |           | TAIL_NOT_ENCLOSED
            x = normal_rng(1.00000000000000000001 * x, 1);      |           | TAIL_NOT_ENCLOSED
            x = normal_rng(x / 2 + 1e4 * tanh(x / 100), 1);     |           | ENCLOSURE_TOO_WIDE
            -(abs(x) - 3)^2 / 2                                 | mala(1)   | GRADIENT_MAY_JUMP
            x = normal_rng(x > 0 ? 9 : -9, 1);                  |           | NOT_COVERED_BY_VERIFIER
            x = normal_rng(x / 2, 1) + normal_rng(0, 1);        |           | NOT_COVERED_BY_VERIFIER
            -x^2 / 2                                            | barker(1) | NOT_COVERED_BY_VERIFIER
            log(x) - x                                          | rwm(1)    | DOMAIN_NOT_SHOWN
            """)
    void whatIsFalseOrNotCoveredGetsAReason(String formula, String sampler, ProofReason code) {
        Proof proof = PROVER.withSlack(0.6).prove(chain(formula, sampler), ANY_RATE);
        assertThat(((Proof.Missing) proof).cause().code()).isEqualTo(code);
    }

    @Test
    void theTheoremIsTheSameOnAnyThreadsAndInAnyLayout() {
        assertThat(PROVER.withThreads(3).verify(WALK.certificate().replace("\n", "\r\n\t")))
                .isEqualTo(WALK.theorem());
        assertThat(WALK.theorem().sentence()).contains("rwm(step=0.5) on normal(0, 1)", "the target");
        assertThat(WALK.theorem().rate().doubleValue()).isBetween(0.917664, 0.96);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "rate" : [0-9.]+        | "rate" : 0.9176             | RATE_NOT_ESTABLISHED
            step=0.5                | step=0.2                    | RATE_NOT_ESTABLISHED
            normal\\(0, 1\\)        | normal(0, 3)                | RATE_NOT_ESTABLISHED
            normal\\(0, 1\\)        | cauchy(0, 1)                | RATE_NOT_ESTABLISHED
            "rightSlope" : [0-9.]+  | "rightSlope" : 0            | RATE_NOT_ESTABLISHED
            "cutoff" : \\d+         | "cutoff" : 4                | RATE_NOT_ESTABLISHED
            "A" : [0-9.]+           | "A" : 0.7                   | CONSTANT_NOT_ESTABLISHED
            "B" : [0-9.]+           | "B" : 0.9                   | CONSTANT_NOT_ESTABLISHED
            "L" : [0-9.]+           | "L" : 0                     | CONSTANT_NOT_ESTABLISHED
            step=0.5                | step=0.5000001              | CERTIFICATE_ALTERED
            "rate" : [0-9.]+        | "rate" : 0.99               | CERTIFICATE_ALTERED
            "version" : 1           | "version" : 2               | CERTIFICATE_VERSION
            "rate" : [0-9.]+        | "rate" : 1                  | CERTIFICATE_DAMAGED
            "rate" : [0-9.]+        | "rate" : 1e-999999999       | CERTIFICATE_DAMAGED
            "rate"                  | "rate" : 0.1, "rate"        | CERTIFICATE_DAMAGED
            "leftSlope" : [0-9.]+   | "leftSlope" : -1            | CERTIFICATE_DAMAGED
            "scale" : [0-9.]+       | "scale" : 0                 | CERTIFICATE_DAMAGED
            "cuts" : \\[ [^,]+,     | "cuts" : [                  | CERTIFICATE_DAMAGED
            "levels" : \\[ \\d+     | "levels" : [ 40             | CERTIFICATE_DAMAGED
            "levels" : \\[ \\d+     | "levels" : [[[[[[[[[ 1      | CERTIFICATE_DAMAGED
            "sampler"               | "support" : "0,1", "sampler" | CERTIFICATE_DAMAGED
            normal\\(0, 1\\)        | normal(0,                   | CERTIFICATE_DAMAGED
            "checksum".*            | ''                          | CERTIFICATE_DAMAGED
            """)
    void aChangedCertificateOnTheLineIsRefusedWithItsCause(String pattern, String replacement, ProofReason code) {
        assertRefused(WALK.certificate().replaceFirst(pattern, replacement), code);
    }

    @Test
    void whatIsTooLargeIsRefusedBeforeAnyWork(@TempDir Path folder) throws IOException {
        String costly = WALK.certificate().replace("\"target\" : \"normal(0, 1)", "\"logDensity\" : \"-x^2/2 + sin(x)");
        assertRefused(
                costly.replace("rwm(step=0.5)", "hmc(0.1, 20)")
                        .replaceAll("(?<= )[0-9](?=,.*\\],\\s+\"checksum)", "10"),
                ProofReason.PAST_VERIFIER_LIMIT);
        assertRefused(costly.replace("rwm(step=0.5)", "hmc(0.1, 200)"), ProofReason.PAST_VERIFIER_LIMIT);
        assertRefused(costly.replace("sin(x)", "x+".repeat(6000) + "x"), ProofReason.PAST_VERIFIER_LIMIT);
        Path huge = folder.resolve("huge.json");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(40_000_000);
        }
        assertThatThrownBy(() -> PROVER.verify(huge)).hasMessageContaining("32,000,000 bytes");
    }

    @Test
    void aStoppedListenerEndsASearchAndACheck() {
        Prover stopped = PROVER.withThreads(2).withProgress(new Progress() {
            @Override
            public void report(String doing) {}

            @Override
            public boolean isStopped() {
                return true;
            }
        });
        Proof missing = new Proof.Missing(ProofReason.PROOF_INTERRUPTED.of());
        assertThat(stopped.prove(ChainText.update("x = normal_rng(x / 2, 1);"), ANY_RATE))
                .isEqualTo(missing);
        assertThat(stopped.prove(TransitionMatrix.of(new double[][] {{0.9, 0.1}, {0.2, 0.8}})))
                .isEqualTo(missing);
        for (Proof.Found found : List.of(WALK, TWO_STATES)) {
            assertThatThrownBy(() -> stopped.verify(found.certificate()))
                    .isInstanceOfSatisfying(
                            ProofException.class,
                            refusal -> assertThat(refusal.reason().code()).isEqualTo(ProofReason.PROOF_INTERRUPTED));
        }
    }

    @Test
    void aTwoStateChainGetsItsEigenvalueExactly() {
        assertThat(TWO_STATES.theorem().rate()).isEqualByComparingTo("0.7");
        assertThat(TWO_STATES.theorem().constant()).isEqualTo("1");
    }

    /** The rows (1, b) and (b, 1), each over its sum, have the second eigenvalue (1 − b) / (1 + b). */
    @ParameterizedTest
    @ValueSource(strings = {"1e-11", "1.3e-12", "1e-7"})
    void aRescaledRowKeepsTheOddsOfItsRareMove(String rare) {
        BigDecimal b = new BigDecimal(rare);
        double move = b.doubleValue();
        BigDecimal truth = BigDecimal.ONE.subtract(b).divide(BigDecimal.ONE.add(b), MathContext.DECIMAL128);
        FiniteChain pair = TransitionMatrix.of(new double[][] {{1, move}, {move, 1}});
        FiniteChain cut = TransitionMatrix.of(new double[][] {{0.5, 0.5, 0}, {0, 1, move}, {0, move, 1}})
                .largestComponent();
        for (FiniteChain chain : List.of(pair, cut)) {
            assertThat(PROVER.prove(chain).proved().orElseThrow().rate())
                    .isBetween(truth, truth.add(b.movePointLeft(3)));
        }
    }

    @Test
    void aRescaledRowKeepsAMoveThatIsBelowItsRounding() {
        FiniteChain chain = TransitionMatrix.of(new double[][] {{0.5, 0.5}, {1e-20, 0.9999999}});
        assertThat(ExactRows.row(chain.transitions(), 1))
                .isEqualTo(Map.of(0, new BigDecimal("1e-20"), 1, new BigDecimal("0.9999999")));
    }

    @Test
    void aGraphWithAFractionForItsIdlenessIsExact() {
        Graph triangle = Graph.undirected(Weights.IGNORE)
                .edge("a", "b")
                .edge("b", "c")
                .edge("c", "a")
                .build();
        assertThat(PROVER.prove(triangle.lazyWalk(1.0 / 3))
                        .proved()
                        .orElseThrow()
                        .rate())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "rate" : 0.7            | "rate" : 0.69999999999999999999999 | RATE_NOT_ESTABLISHED
            "constant" : 1          | "constant" : 0.99                  | CONSTANT_NOT_ESTABLISHED
            "0.9"                   | "0.95"                             | CERTIFICATE_DAMAGED
            "0.7"                   | "0.6"                              | CERTIFICATE_DAMAGED
            0, 1, "0.7"             | 1, 0, "-0.7"                       | CERTIFICATE_DAMAGED
            0, 1, "0.7"             | 0, 2, "0.7"                        | CERTIFICATE_DAMAGED
            "pairs" : .*            | "pairs" : [],                      | CERTIFICATE_DAMAGED
            "2"                     | "3"                                | CERTIFICATE_ALTERED
            """)
    void aChangedFiniteCertificateIsRefusedWithItsCause(String pattern, String replacement, ProofReason code) {
        assertRefused(TWO_STATES.certificate().replaceFirst(pattern, replacement), code);
    }

    @Test
    void anyChangeOfOneCharacterIsRefusedOrChangesNothing() {
        Random random = new Random(1);
        String certificate = TWO_STATES.certificate();
        for (int trial = 0; trial < 500; trial++) {
            StringBuilder changed = new StringBuilder(certificate);
            changed.setCharAt(random.nextInt(changed.length()), "019-.e\"[]{},: x".charAt(random.nextInt(15)));
            try {
                assertThat(PROVER.verify(changed.toString())).isEqualTo(TWO_STATES.theorem());
            } catch (ProofException refusal) {
                assertThat(refusal.reason().code()).isInstanceOf(ProofReason.class);
            }
        }
    }

    @Test
    void randomMatricesAreProvedAtTheRateOfTheirMetric() {
        Random random = new Random(1);
        for (int size = 3; size < 12; size++) {
            double[][] rows = new double[size][size];
            for (int x = 0; x < size; x++) {
                double stay = random.nextDouble() / 2;
                double onward = (1 - stay) * random.nextDouble();
                rows[x][x] += stay;
                rows[x][(x + 1) % size] += onward;
                rows[x][random.nextInt(size)] += 1 - stay - onward;
            }
            FiniteChain chain = TransitionMatrix.of(rows);
            FiniteRate numerical = FiniteConvergence.of(chain).withThreads(1).rate();
            Theorem theorem = PROVER.prove(chain, numerical).proved().orElseThrow();
            double[][] metric = new double[size][];
            Arrays.setAll(metric, numerical.certificate().orElseThrow().distances());
            double contraction = 0;
            for (int x = 0; x < size; x++) {
                for (int y = 0; y < x; y++)
                    contraction = Math.max(
                            contraction,
                            Transport.solve(rows[x], rows[y], metric).cost() / metric[x][y]);
            }
            assertThat(theorem.rate().doubleValue())
                    .isBetween(numerical.rateLower().orElseThrow(), contraction + 2e-5);
        }
    }
}
