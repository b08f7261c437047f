package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Observable;
import org.mixrate.lang.Stan;
import org.mixrate.reason.AutocorrelationReason;
import org.mixrate.result.RunLength;

/** Written updates with a regime that a typical run does not enter. Exact figures come from a discretised kernel. */
class RareRegimesTest {
    private static SpaceConvergence update(String statements) {
        return SpaceConvergence.of(Stan.sweep("parameters { real a; real b; } update { " + statements + " }"))
                .withBudget(20_000_000);
    }

    /** The true τ is 35, and the blocks show 1.9. */
    @Test
    void aRareStickyStateLeavesNoShortRunLength() {
        RunLength found = update("a = (a > 5 ? 0.999 : 0.3) * a + normal_rng(0, 1); b = normal_rng(0.5 * b, 1);")
                .runLength(Observable.STATE, 0.05)
                .longest();
        assertThat(found.steps()).isEmpty();
        assertThat(found.cause().is(AutocorrelationReason.RARE_LONG_SOJOURNS)).isTrue();
    }
}
