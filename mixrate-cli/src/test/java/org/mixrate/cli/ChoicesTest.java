package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mixrate.cli.Run.column;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** tune and compare. */
class ChoicesTest {
    private static final String NORMAL = " --target 'normal(0, 1)'";
    private static final String PRECISE_WALK = "tune" + NORMAL + " --sampler rwm --objective precision";

    @Test
    void tuningForPrecisionFindsTheClassicalStep() {
        JsonNode tuning = Run.json(PRECISE_WALK);
        assertThat(tuning.get("step").asDouble()).isCloseTo(2.45, within(0.04));
        assertThat(tuning.get("leapfrogs").asInt()).isOne();
        assertThat(tuning.get("acceptance").asDouble()).isCloseTo(0.435, within(0.006));
        assertThat(tuning.at("/rule/acceptance").asDouble())
                .isCloseTo(tuning.get("ruleAcceptance").asDouble(), within(0.005));
        assertThat(tuning.get("ruleWorkRatio").asDouble()).isBetween(1.0, 1.01);
        assertThat(Run.answered(PRECISE_WALK + " --csv").out().lines())
                .hasSize(1 + tuning.get("tried").size())
                .first()
                .isEqualTo("step,leapfrogs,acceptance,autocorrelationTime,work,resonant");
    }

    @Test
    void theDefaultObjectiveIsTheRate() {
        assertThat(Run.answered("tune" + NORMAL + " --sampler rwm").prose())
                .matches("The best setting found is rwm\\(step=2\\.[12]\\d*\\), .* The usual rule, to accept 44%.*");
    }

    @Test
    void withNoRateAtAnyStepTheBurninDecides() {
        JsonNode tuning = Run.json("tune --target 'gumbel(0, 1)' --sampler mala");
        assertThat(tuning.get("objective").asString()).isEqualTo("burnin");
        assertThat(tuning.get("step").asDouble()).isBetween(1.2, 1.6);
        assertThat(tuning.get("noteCodes").toString()).contains("tuned-by-burnin");
    }

    @Test
    void aStepThatIsMerelyTheLastWithAFigureIsNotCalledBest() {
        assertThat(Run.answered("tune --target 'gumbel(0, 1)' --sampler mala --objective precision")
                        .prose())
                .startsWith("The best setting that could be judged is");
    }

    @Test
    void aGivenStepIsHeldAndResonanceIsNamed() {
        String line = "tune" + NORMAL + " --sampler 'hmc(step=0.5176)' --objective precision --of x^2";
        JsonNode tuning = Run.json(line);
        assertThat(column(tuning.get("tried"), "step")).containsOnly(0.5176);
        assertThat(tuning.get("leapfrogs").asInt()).isEqualTo(3);
        // Six such leapfrogs make half a turn, which leaves x^2 as it was.
        assertThat(tuning.at("/tried/5/resonant").booleanValue()).isTrue();
        assertThat(Run.answered(line).err()).containsIgnoringCase("resonance");
    }

    @Test
    void eachComparedSamplerHasAllThatRateGivesIt() {
        String mala = " --sampler 'mala(step=1.5)'";
        JsonNode samplers = Run.json("compare" + NORMAL + " --sampler 'hmc(step=0.3, leapfrogs=5)'" + mala)
                .get("samplers");
        ObjectNode rate = (ObjectNode) Run.json("rate" + NORMAL + mala);
        // These belong to the whole answer.
        rate.remove(List.of("version", "seed"));
        assertThat(samplers.get(1).properties()).containsAll(rate.properties());
        assertThat(column(samplers, "workPerStep")).containsExactly(5.0, 1.0);
        assertThat(Math.pow(samplers.at("/0/ratePerGradient").asDouble(), 5))
                .isCloseTo(samplers.at("/0/rate").asDouble(), within(1e-12));
    }

    @Test
    void theBestPerStepNeedNotBeTheBestPerGradient() {
        assertThat(Run.answered("compare" + NORMAL + " --sampler 'mala(step=1.5)' --sampler 'hmc(0.1, 15)'")
                        .prose())
                .startsWith("Per step, hmc(step=0.1, leapfrogs=15) converges fastest."
                        + " Per gradient, mala(step=1.5) converges fastest.");
    }

    @Test
    void aBiasedWinnerIsSaidToMissTheTarget() {
        assertThat(Run.answered("compare" + NORMAL + " --sampler 'rwm(step=1)' --sampler 'ula(step=1)'")
                        .prose())
                .startsWith("Both per step and per gradient, ula(step=1) converges fastest."
                        + " But ula(step=1) does not converge to the target.");
    }

    @Test
    void overlappingBracketsAreNotRanked() {
        String line = "compare" + NORMAL + " --sampler 'rwm(step=2.3)' --sampler 'rwm(step=2.4)'";
        assertThat(Run.json(line).get("bestPerStep").isNull()).isTrue();
        assertThat(Run.answered(line).prose()).contains("is not certain").doesNotContain("converges fastest");
    }
}
