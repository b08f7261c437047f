package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.Branches;

/** A point is a, b and then the scores of the draws. */
class BranchesTest {
    private static Branches of(String statements) {
        return Stan.sweep("parameters { real a; real b; }\nupdate {\n" + statements + " }")
                .branches()
                .orElseThrow();
    }

    /** The outcomes that occur at the first point and at none of the others. */
    private static List<Branches.Margin> onlyAt(Branches branches, double[] point, double[]... others) {
        return branches.outcomes().stream()
                .filter(outcome -> outcome.applyAsDouble(point) > 0)
                .filter(outcome -> List.of(others).stream().allMatch(other -> outcome.applyAsDouble(other) < 0))
                .toList();
    }

    @Test
    void continuousDrawsHaveNoOutcomes() {
        assertThat(of("a = student_t_rng(3, b, 1); b = double_exponential_rng(a, gamma_rng(2, 1));")
                        .outcomes())
                .isEmpty();
    }

    @Test
    void aMiddleCategoryIsAnOutcomeThoughNoComparisonNamesIt() {
        Branches branches = of("real q = inv_logit(a) - 1e-6; b = categorical_rng([q, 2e-6, 1 - q - 2e-6]');");
        assertThat(onlyAt(branches, new double[] {0, 0, 0}, new double[] {0, 0, -1e-3}, new double[] {0, 0, 1e-3}))
                .isNotEmpty()
                .allSatisfy(outcome -> assertThat(outcome.inputs()).containsExactly(0, 2));
    }

    @Test
    void nestedConditionsMakeOneOutcomeWithItsLine() {
        Branches branches = of("real z = normal_rng(0, 1);\nif (a > 1) { if (b > 1) a = z; }");
        assertThat(onlyAt(branches, new double[] {2, 2, 0}, new double[] {2, 0, 0}, new double[] {0, 2, 0}))
                .isNotEmpty()
                .allSatisfy(outcome -> assertThat(outcome.line()).isEqualTo(4));
    }

    @Test
    void theDistancesOfAConjunctionAddUp() {
        Branches branches = of("a = (a > 1) * (b > 3) + normal_rng(0, 1);");
        assertThat(branches.margins().apply(new double[] {0, 0, 0})).contains(-4.0);
    }
}
