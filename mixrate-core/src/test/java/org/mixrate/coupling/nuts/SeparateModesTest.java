package org.mixrate.coupling.nuts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.chain.Model;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.Reason;

/** Set {@code mixrate.seeds} for the study in docs/calibration.md. */
class SeparateModesTest {
    private static final int SEEDS = Integer.getInteger("mixrate.seeds", 2);

    /** Normal laws in the first coordinate at ±1, of which the upper is lower by {@code drop} in the log density. */
    private static Model.LogDensity mixture(double sd, double drop) {
        return (x, g) -> {
            double lower = -Math.pow((x[0] + 1) / sd, 2) / 2;
            double upper = -Math.pow((x[0] - 1) / sd, 2) / 2 - drop;
            double share = 1 / (1 + Math.exp(lower - upper));
            g[0] = -(x[0] + 1 - 2 * share) / (sd * sd);
            g[1] = -x[1];
            return Math.max(lower, upper) + Math.log1p(Math.exp(-Math.abs(lower - upper))) - x[1] * x[1] / 2;
        };
    }

    /** The second coordinate lies within {@code sd} of a power of the first. */
    private static Model.LogDensity ridge(int power, double sd) {
        return (x, g) -> {
            double r = (x[1] - Math.pow(x[0], power)) / sd;
            g[0] = -x[0] + r / sd * power * Math.pow(x[0], power - 1);
            g[1] = -r / sd;
            return -(x[0] * x[0] + r * r) / 2;
        };
    }

    static List<Named<Model.LogDensity>> withoutSeparateModes() {
        Model.LogDensity funnel = (x, g) -> {
            double precision = Math.exp(-x[0]);
            g[0] = -x[0] / 9 - 0.5 + x[1] * x[1] * precision / 2;
            g[1] = -x[1] * precision;
            return -(x[0] * x[0] / 9 + x[0] + x[1] * x[1] * precision) / 2;
        };
        return List.of(
                Named.of("a straight ridge", ridge(1, 1e-5)),
                Named.of("a curved ridge that chains creep along", ridge(2, 1e-4)),
                Named.of("a curved ridge that chains cross", ridge(2, 0.02)),
                Named.of("a funnel", funnel),
                Named.of("modes that overlap", mixture(0.5, 0)),
                Named.of("a mode without mass", mixture(0.05, 10)));
    }

    /** Four chains whose usual work is next to nothing, so that they are examined throughout. */
    private static Optional<Reason> found(Model.LogDensity density, long seed) {
        PooledModel model = new PooledModel(Model.of(List.of("a", "b"), density));
        SeparateModes modes = new SeparateModes(model);
        Budget budget = new Budget(seed, Workers.ONE, Progress.NONE, Long.MAX_VALUE, new AtomicLong());
        NutsSettings settings = NutsSettings.DEFAULT.withWarmup(300);
        new Replicates(model, settings, Start.DEFAULT, 4, Replicates.FEWEST_DRAWS, 1, budget, modes::areShownBy);
        return modes.found();
    }

    @ParameterizedTest
    @MethodSource("withoutSeparateModes")
    void noOtherTroubleIsTakenForThem(Model.LogDensity density) {
        for (int seed = 0; seed < SEEDS; seed++)
            assertThat(found(density, seed)).isEmpty();
    }

    /** All four chains start on one side in one run of eight. */
    @Test
    void copiesAreFoundAndPlaced() {
        List<Reason> found = IntStream.range(0, 8)
                .boxed()
                .flatMap(seed -> found(mixture(0.02, 0), seed).stream())
                .toList();
        assertThat(found).hasSizeGreaterThanOrEqualTo(5).allSatisfy(reason -> {
            assertThat(reason.figures()).containsEntry("parameter", "a");
            double product = (Double) reason.figures().get("one")
                    * (Double) reason.figures().get("other");
            assertThat(product).isCloseTo(-1, within(0.05));
        });
    }

    @Test
    void aStretchHasTheMomentsOfALine() {
        Stretch stretch = new Stretch(1);
        int n = Stretch.LENGTH;
        for (int i = 1; i <= n; i++)
            assertThat(stretch.add(new double[] {i}, -i)).isEqualTo(i == n);
        assertThat(stretch.meanLogDensity()).isCloseTo(-(n + 1) / 2.0, within(1e-12));
        assertThat(stretch.sd(0)).isCloseTo(Math.sqrt(n * (n + 1) / 12.0), within(1e-12));
        assertThat(stretch.autocorrelation(0)).isCloseTo(1 - 6.0 / (n * (n + 1)), within(1e-12));
    }
}
