package org.mixrate.coupling.pilot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.mixrate.coupling.walk.Snapshots;

class TraceMomentsTest {

    /** The first coordinate is independent noise. The second adds a level for each chain, and a rise over the run. */
    private static TraceMoments moments(double level, double rise, double spread) {
        Random random = new Random(1);
        Snapshots trace = new Snapshots(2, 32, 128);
        for (int i = 0; i < trace.draws(); i++) {
            int side = i % 2 == 0 ? 1 : -1;
            int look = i / trace.chains;
            trace.x[0][i] = random.nextGaussian();
            trace.x[1][i] = (1 + side * spread) * random.nextGaussian() + side * level + rise * look / trace.looks;
        }
        return new TraceMoments(trace);
    }

    /** R-hat² is 1 + level², and its limit here is 1.08. */
    @Test
    void chainsAgreeUpToTheLimitOfRHat() {
        assertThat(moments(0.2, 0, 0).agree()).isTrue();
        assertThat(moments(0.36, 0, 0).agree()).isFalse();
        assertThat(moments(0.36, 0, 0).worst).isEqualTo(1);
    }

    @Test
    void aCommonDriftOrUnequalSpreadsAreDisagreement() {
        assertThat(moments(0, 0.6, 0).agree()).isFalse();
        assertThat(moments(0, 0, 0.5).agree()).isFalse();
    }

    @Test
    void stuckChainsDisagree() {
        assertThat(moments(1e12, 0, 0).agree()).isFalse();
    }
}
