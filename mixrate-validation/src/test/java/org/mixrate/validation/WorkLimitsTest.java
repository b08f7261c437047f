package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.Convergence;
import org.mixrate.FiniteConvergence;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.Tuner;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.result.Curvature;
import org.mixrate.result.SpaceCurvature;

/** The library itself refuses an amount of work that is past its limit, or is no number. */
class WorkLimitsTest {
    private static final Convergence LINE = Chains.of("normal(0, 1)", "rwm(1)");
    private static final Posterior PLANE = Posterior.of(Models.standard(2));
    private static final SpaceConvergence SPACE = PLANE.under(Samplers.mala(1));
    private static final FiniteConvergence FINITE =
            FiniteConvergence.of(TransitionMatrix.of(new double[][] {{0.5, 0.5}, {0.5, 0.5}}));

    static List<Runnable> calls() {
        List<Sampler> many = Collections.nCopies(101, Samplers.mala(1));
        return List.of(
                () -> LINE.withThreads(1025),
                () -> FINITE.withThreads(0),
                () -> PLANE.withThreads(Integer.MAX_VALUE),
                () -> PLANE.withBudget(Long.MAX_VALUE),
                () -> SPACE.withBudget(0),
                () -> LINE.profile(new double[1_000_001]),
                () -> LINE.profile(Double.NaN),
                () -> LINE.inspect(Double.POSITIVE_INFINITY),
                () -> LINE.curvature(Collections.nCopies(1_000_001, new Curvature.Pair(0, 1))),
                () -> LINE.curvature(List.of(new Curvature.Pair(0, Double.NaN))),
                () -> SPACE.profile(new double[10_001][2]),
                () -> SPACE.profile(new double[] {0, Double.NaN}),
                () -> PLANE.inspect(new double[] {0, Double.NaN}),
                () -> SPACE.curvature(List.of(new SpaceCurvature.Pair(List.of(0.0, 0.0), List.of(1.0)))),
                () -> LINE.sample(Integer.MAX_VALUE),
                () -> PLANE.sample(0),
                () -> FINITE.sample(-1),
                () -> LINE.runLength(Observable.STATE, Double.NaN),
                () -> SPACE.runLength(Observable.STATE, Double.POSITIVE_INFINITY),
                () -> FINITE.runLength(new double[] {0, 1}, 0),
                () -> Start.at(Double.NaN),
                () -> Start.at(List.of(0.0, Double.NEGATIVE_INFINITY)),
                () -> Tolerance.sd(Double.NaN),
                () -> Pairing.of(10_000_001, 10),
                () -> Pairing.of(1, 100_000_001),
                () -> Pairing.of(10_000_000, 1_000_000),
                () -> Samplers.hmc(0.1, 1025),
                () -> Samplers.mala(Double.NaN),
                () -> PLANE.compare(many),
                () -> Tuner.on(Chains.target("normal(0, 1)", null)).compare(many),
                () -> Posterior.of(Chains.target("cos(x)", "circle")));
    }

    @ParameterizedTest(name = "call {index}")
    @MethodSource("calls")
    void itIsRefused(Runnable call) {
        assertThatThrownBy(call::run).isInstanceOf(InputException.class);
    }
}
