package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Sweep;
import org.mixrate.finite.transport.Transport;
import org.mixrate.lang.Formula;
import org.mixrate.math.DoubleList;
import org.mixrate.result.Curvature;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceCurvature;

/** The bracket on κ(x, y) in R^d, against closed forms, the line's quadrature and exact transport. */
class SpaceCurvatureTest {
    private static Interval kappa(SpaceConvergence chain, List<Double> x, List<Double> y) {
        return chain.withBudget(5_000_000)
                .curvature(List.of(new SpaceCurvature.Pair(x, y)))
                .pairs()
                .get(0)
                .kappa()
                .orElseThrow();
    }

    /** A 95% bracket may miss, but by no more than a part of its sampling error. */
    private static void assertHolds(Interval bracket, double truth, double widest) {
        assertThat(truth).isBetween(bracket.lower() - 0.003, bracket.upper() + 0.003);
        assertThat(bracket.upper() - bracket.lower()).isLessThan(widest);
    }

    /** Two normal laws with one covariance are as far apart as their means. */
    @Test
    void linearChainsMeetTheirClosedForms() {
        assertHolds(
                kappa(
                        SpaceConvergence.of(Models.autoregression(3, -0.8)),
                        List.of(1.0, 2.0, 3.0),
                        List.of(0.0, 0.0, 1.0)),
                0.2,
                0.003);
        SpaceConvergence ula = Models.plain(Models.gaussian(1, 2)).under(Samplers.ula(1));
        assertHolds(kappa(ula, List.of(0.0, 0.0), List.of(3.0, 4.0)), 1 - Math.hypot(3 * 0.5, 4 * 0.875) / 5, 0.003);
    }

    @Test
    void theMassChangesTheStepAndNotTheDistance() {
        SpaceConvergence ula = Posterior.of(Models.gaussian(1, 2))
                .withMass(Mass.ofInverse(new double[] {1, 4}))
                .under(Samplers.ula(1));
        assertHolds(kappa(ula, List.of(0.0, 0.0), List.of(3.0, 4.0)), 0.5, 0.003);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            normal(0, 1)   | rwm(0.5)                   | -0.5 | 0.5  | 0.05
            normal(0, 1)   | mala(1.5)                  | 0.3  | 2    | 0.25
            gamma(3, 1)    | barker(2)                  | 1    | 5    | 0.1
            logistic(0, 1) | hmc(0.9, 3)                | -1   | 3    | 0.25
            normal(0, 1)   | independence(normal(0, 2)) | 0.3  | 1.7  | 0.25
            """)
    void onTheLineItHoldsTheQuadratureAndItsUpperEndIsSharp(
            String target, String sampler, double x, double y, double widest) {
        double truth = Chains.of(target, sampler)
                .curvature(List.of(new Curvature.Pair(x, y)))
                .pairs()
                .get(0)
                .kappa()
                .orElseThrow()
                .value();
        Interval bracket = kappa(
                Posterior.of(Chains.target(target, null)).under(Formula.sampler(sampler)), List.of(x), List.of(y));
        assertHolds(bracket, truth, widest);
        assertThat(bracket.upper()).isCloseTo(truth, within(0.03));
    }

    /** Common noise would call this 1, unless it saw one of the rare draws in which only one of the two jumps. */
    @Test
    void closePointsGetAWideBracketAndNoWrongOne() {
        Sweep jumping = Sweep.of(Models.names(2), 1, (x, normals, next) -> {
            next[0] = normals[0] < x[0] ? 5 : 0;
            next[1] = 0;
        });
        assertHolds(
                kappa(SpaceConvergence.of(jumping), List.of(0.0, 0.0), List.of(1e-7, 0.0)),
                1 - 5 / Math.sqrt(2 * Math.PI),
                1e5);
    }

    /** From x the step is to x / 2 plus one of four equally likely moves, which turn and stretch with x. */
    @Test
    void itHoldsExactTransportInThePlane() {
        Sweep sweep = Sweep.of(Models.names(2), 2, (x, normals, next) -> {
            double[] landing = landing(x, (normals[0] > 0 ? 1 : 0) + (normals[1] > 0 ? 2 : 0));
            System.arraycopy(landing, 0, next, 0, 2);
        });
        double[] x = {0.2, 1};
        double[] y = {1.5, -1};
        double[][] costs = new double[4][4];
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++)
                costs[i][j] = Math.hypot(landing(x, i)[0] - landing(y, j)[0], landing(x, i)[1] - landing(y, j)[1]);
        }
        double[] quarters = {0.25, 0.25, 0.25, 0.25};
        double truth = 1 - Transport.solve(quarters, quarters, costs).cost() / Math.hypot(1.3, 2);
        assertHolds(kappa(SpaceConvergence.of(sweep), DoubleList.boxed(x), DoubleList.boxed(y)), truth, 0.4);
    }

    private static double[] landing(double[] x, int move) {
        double angle = x[0] + move * Math.PI / 2;
        return new double[] {x[0] / 2 + (1 + move) * Math.cos(angle) / 3, x[1] / 2 + Math.sin(angle)};
    }

    @Test
    void theThreadsChangeNothingAndEqualPointsAreRefused() {
        SpaceConvergence chain =
                Models.plain(Models.standard(2)).withBudget(500_000).under(Samplers.mala(1));
        assertThat(chain.withThreads(3).curvature(List.of()))
                .isEqualTo(chain.withThreads(1).curvature(List.of()));
        assertThatThrownBy(() -> kappa(chain, List.of(0.0, 1.0), List.of(-0.0, 1.0)))
                .hasMessageContaining("two different points");
    }
}
