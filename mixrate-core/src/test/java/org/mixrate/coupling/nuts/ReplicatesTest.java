package org.mixrate.coupling.nuts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.Model;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

class ReplicatesTest {

    /**
     * The chains that were given up. Beyond 1.2, where a fifth of the starts lie, the log density is lower by {@code drop}
     * and has a ripple that keeps a chain in place and its step tiny, as a solver's noise does.
     */
    private static List<StanChain> givenUp(double drop) {
        PooledModel model = new PooledModel(Model.of(List.of("a", "b"), (x, g) -> {
            boolean rough = x[0] > 1.2;
            double ripple = 1e7 * (x[0] + x[1]);
            g[0] = rough ? -1e9 * Math.sin(ripple) : -100 * (x[0] + 1);
            g[1] = rough ? g[0] - x[1] : -x[1];
            return (rough ? 100 * Math.cos(ripple) - drop : -50 * Math.pow(x[0] + 1, 2)) - x[1] * x[1] / 2;
        }));
        Budget budget = new Budget(0, Workers.ONE, Progress.NONE, Long.MAX_VALUE, new AtomicLong());
        Replicates runs = new Replicates(model, NutsSettings.DEFAULT.withWarmup(8000), Start.DEFAULT, 16, 1, budget);
        double median = Replicates.median(runs.chains, chain -> chain.gradients);
        return runs.chains.stream()
                .filter(chain -> !chain.isFinished() && chain.gradients < Replicates.SLOW * median)
                .toList();
    }

    @Test
    void aDearChainThatCannotCatchUpIsNotWaitedFor() {
        assertThat(givenUp(1e6)).isNotEmpty().allMatch(chain -> chain.tree.x()[0] > 1.2);
    }

    @Test
    void oneThatMightIsWaitedFor() {
        assertThat(givenUp(200)).isEmpty();
    }
}
