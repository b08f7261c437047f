package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.Tuner;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.Statistics;
import org.mixrate.reason.PairsReason;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceProfile;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Tuning;

/** Answers in R^d against closed forms, and against the line's quadrature as a second method. */
class SpaceClosedFormsTest {
    private static SpaceConvergence forced(String target, String sampler) {
        return Models.plain(Model.of(Chains.target(target, null))).under(Formula.sampler(sampler));
    }

    @Test
    void ulaStretchesItsWorstDirectionByTheClosedForm() {
        SpaceProfile.Point point = Models.plain(Models.gaussian(1, 0.5))
                .under(Samplers.ula(0.5))
                .profile(new double[] {0.3, -1})
                .points()
                .get(0);
        assertThat(point.wLower().orElseThrow()).isCloseTo(0.875, within(1e-6));
        assertThat(point.wUpper().orElseThrow()).isCloseTo(0.875, within(1e-6));
        assertThat(point.direction().orElseThrow()).hasToString("x[1]");
    }

    @Test
    void aConstantInTheLogDensityChangesNoBracket() {
        SpaceProfile.Point plain = normalPlus(0, 0);
        for (SpaceProfile.Point raised : List.of(normalPlus(1e10, 0), normalPlus(1e9, 1e9))) {
            assertThat(raised.wLower().orElseThrow()).isCloseTo(plain.wLower().orElseThrow(), within(1e-3));
            assertThat(raised.wUpper().orElseThrow()).isCloseTo(plain.wUpper().orElseThrow(), within(1e-3));
        }
    }

    /** The second constant is taken off afterwards, which hides the rounding that the first has left. */
    private static SpaceProfile.Point normalPlus(double constant, double cancelled) {
        Model model = Model.of(List.of("a", "b"), (x, gradient) -> {
            gradient[0] = -x[0];
            gradient[1] = -x[1];
            return constant - (x[0] * x[0] + x[1] * x[1]) / 2 - cancelled;
        });
        return Models.plain(model)
                .under(Samplers.mala(1))
                .profile(new double[] {0.3, 0.4})
                .points()
                .get(0);
    }

    @Test
    void aMassChangesTheStepAndNotTheDistance() {
        // With the inverse mass diag(4, 1/16) the two factors are 1 − ε² 4 / 2 and 1 − ε² (1/16) / (2 / 4).
        Posterior posterior =
                Posterior.of(Models.gaussian(1, 0.5)).withMass(Mass.ofInverse(new double[] {4, 1 / 16.0}));
        SpaceProfile.Point point = posterior
                .under(Samplers.ula(0.5))
                .profile(new double[] {0, 0})
                .points()
                .get(0);
        assertThat(point.wUpper().orElseThrow()).isCloseTo(0.96875, within(1e-6));
        assertThat(point.direction().orElseThrow()).hasToString("x[2]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rwm(step=1.5)", "mala(step=1.4)", "barker(step=1.5)", "hmc(step=0.9, leapfrogs=3)"})
    void theBracketHoldsTheLinesW(String sampler) {
        for (double x : new double[] {-2, 0.4}) {
            double w = Chains.of("logistic(0, 0.6)", sampler)
                    .profile(x)
                    .points()
                    .get(0)
                    .figures()
                    .orElseThrow()
                    .w();
            SpaceProfile.Point point = forced("logistic(0, 0.6)", sampler)
                    .profile(new double[] {x})
                    .points()
                    .get(0);
            assertThat(w).isBetween(point.wLower().orElseThrow(), point.wUpper().orElseThrow());
            assertThat(point.wLower().orElseThrow()).isGreaterThan(point.rejection() - 0.01);
        }
    }

    @Test
    void aWallLeavesTheBracketOpen() {
        SpaceProfile profile = forced("exponential(1)", "rwm(step=1)").profile(new double[] {0.5});
        assertThat(profile.points().get(0).wUpper()).isEmpty();
        assertThat(profile.caveats()).anyMatch(note -> note.is(PairsReason.CONTRACTION_BRACKET_OPEN));
    }

    @Test
    void theRateOfUlaIsThatOfItsWidestCoordinate() {
        SpaceRate rate = Models.plain(Models.gaussian(1, 1, 2, 1, 1))
                .under(Samplers.ula(0.5))
                .rate();
        assertThat(rate.rate().orElseThrow()).isCloseTo(0.96875, within(0.002));
        assertThat(rate.direction().orElseThrow()).hasToString("x[3]");
        assertThat(rate.coupledRate().orElseThrow()).isCloseTo(0.96875, within(0.002));
    }

    @Test
    void aSweepThatTurnsAsItDecaysHasTheSizeOfItsEigenvalue() {
        Sweep spiral = Sweep.of(Models.names(2), 2, (x, normals, next) -> {
            next[0] = 0.9 * (Math.cos(1) * x[0] - 3 * Math.sin(1) * x[1]) + normals[0];
            next[1] = 0.9 * (Math.sin(1) / 3 * x[0] + Math.cos(1) * x[1]) + normals[1];
        });
        SpaceRate rate = SpaceConvergence.of(spiral).withBudget(10_000_000).rate();
        assertThat(rate.rate().orElseThrow()).isCloseTo(0.9, within(0.006));
    }

    @Test
    void aGibbsSweepHasTheSquaredCorrelation() {
        Sweep gibbs = Sweep.of(Models.names(2), 2, (x, normals, next) -> {
            next[0] = 0.8 * x[1] + 0.6 * normals[0];
            next[1] = 0.8 * next[0] + 0.6 * normals[1];
        });
        SpaceConvergence chain = SpaceConvergence.of(gibbs).withBudget(10_000_000);
        assertThat(chain.rate().rate().orElseThrow()).isCloseTo(0.64, within(0.015));
        assertThat(chain.profile(new double[] {1, 2}).points().get(0).wUpper().orElseThrow())
                .isCloseTo(Math.hypot(0.8, 0.64), within(1e-6));
        assertThat(chain.runLength(Quantity.named("x[2]"), 0.01)
                        .slowest()
                        .orElseThrow()
                        .value())
                .isCloseTo(1.64 / 0.36, withinPercentage(8));
    }

    @Test
    void aChainThatForgetsAlmostAtOnceIsNotCalledFasterStill() {
        Sweep pooled = Sweep.of(
                Models.names(18),
                18,
                (x, normals, next) -> Arrays.setAll(next, k -> 0.015 * Statistics.mean(x) + normals[k]));
        SpaceRate rate = SpaceConvergence.of(pooled).rate();
        assertThat(rate.rate().orElseThrow()).isCloseTo(0.015, within(0.002));
        assertThat(rate.interval().orElseThrow().upper()).isGreaterThan(0.015);
    }

    @Test
    void resonanceIsToldFromAShortPath() {
        Posterior posterior = Models.plain(Models.standard(3)).withBudget(30_000_000);
        SpaceRate mirrored = posterior.under(Samplers.hmc(0.3, 10)).rate();
        assertThat(mirrored.resonant()).isTrue();
        assertThat(mirrored.rateLower().orElseThrow()).isBetween(0.97, 0.993);
        SpaceRate shortPath = posterior.under(Samplers.hmc(0.1, 3)).rate();
        assertThat(shortPath.bulkRate().orElseThrow()).isCloseTo(Math.cos(0.3), within(0.004));
        assertThat(shortPath.resonant()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rwm(step=2.4)", "barker(step=1)", "hmc(step=0.5, leapfrogs=4)"})
    void autocorrelationTimesAreTheLines(String sampler) {
        Observable square = Chains.observable("x^2");
        for (Observable of : List.of(Observable.STATE, square)) {
            double exact = Chains.of("normal(0, 1)", sampler)
                    .runLength(of, 0.01)
                    .autocorrelationTime()
                    .orElseThrow()
                    .value();
            Estimate time = forced("normal(0, 1)", sampler)
                    .runLength(of, 0.01)
                    .slowest()
                    .orElseThrow();
            assertThat(time.value()).isCloseTo(exact, within(2 * time.error()));
            assertThat(time.error()).isLessThan(0.1 * exact);
        }
    }

    @Test
    void ulasBiasIsBracketedAndCounted() {
        // Its law is the target widened by 1 / √(1 − ε² / 4), and in two dimensions E|x| = √(π / 2).
        double bias = (1 / Math.sqrt(1 - 0.81 / 4) - 1) * Math.sqrt(Math.PI / 2);
        SpaceBurnin burnin =
                Models.plain(Models.standard(2)).under(Samplers.ula(0.9)).burnin(Start.at(3), Tolerance.of(0.1));
        assertThat(burnin.bias().orElseThrow().lower()).isBetween(0.8 * bias, bias);
        assertThat(burnin.bias().orElseThrow().upper()).isBetween(bias, 1.25 * bias);
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.cause().code()).isEqualTo(PairsReason.SIMULATED_BIAS_EXCEEDS_TOLERANCE);
    }

    @Test
    void aStartAtTheMeanIsStillFarFromTheTarget() {
        // After n steps the sd is √(1 − ρ²ⁿ), and W1 is E|x| ≈ 3.084 times its gap to 1.
        SpaceBurnin burnin = SpaceConvergence.of(Models.autoregression(10, 0.9))
                .withBudget(10_000_000)
                .burnin(Start.at(0), Tolerance.of(0.1));
        assertThat(burnin.stepsLower().orElseThrow()).isBetween(8L, 14L);
        assertThat(burnin.steps().orElseThrow()).isGreaterThanOrEqualTo(14);
    }

    @Test
    void aLongBurninIsThinnedButNotShortened() {
        SpaceBurnin burnin = SpaceConvergence.of(Models.autoregression(2, 0.997))
                .withBudget(10_000_000)
                .burnin(Start.at(30), Tolerance.of(0.1));
        long truth = (long) Math.ceil(Math.log(0.1 / (30 * Math.sqrt(2))) / Math.log(0.997));
        assertThat(burnin.steps().orElseThrow()).isBetween(truth - 2, truth + 60);
        assertThat(burnin.curve().get(1024).step()).isEqualTo(1024);
        assertThat(burnin.curve().size()).isLessThan(1400);
    }

    /** The bias allows steps up to about 0.38. The search begins at 1.09, and halving passes over them to 0.27. */
    @Test
    void tuningGoesBackUpToTheLongestStepThatTheBiasAllows() {
        Tuning tuning = Models.plain(Stan.model("parameters { vector[3] x; } model { x ~ std_normal(); }"))
                .withBudget(20_000_000)
                .tune(
                        SamplerFamily.of(SamplerFamily.Kind.ULA),
                        new Objective.Burnin(Start.at(List.of(5.0, 5.0, 5.0)), Tolerance.of(0.04)));
        assertThat(tuning.best().orElseThrow().step()).isBetween(0.31, 0.42);
    }

    @Test
    void tuningFindsTheLinesBestStep() {
        SamplerFamily walk = SamplerFamily.of(SamplerFamily.Kind.RWM);
        Objective precision = new Objective.Precision(Observable.STATE);
        Target target = Formula.target("normal(0, 1)");
        Tuning.Setting exact = Tuner.on(target).tune(walk, precision).best().orElseThrow();
        Tuning tuning = Models.plain(Model.of(target)).tune(walk, precision);
        assertThat(tuning.best().orElseThrow().step()).isCloseTo(exact.step(), withinPercentage(35));
        assertThat(tuning.best().orElseThrow().work().orElseThrow())
                .isCloseTo(exact.work().orElseThrow(), withinPercentage(10));
        assertThat(tuning.rule().orElseThrow().acceptance()).isCloseTo(0.234, within(0.02));
    }
}
