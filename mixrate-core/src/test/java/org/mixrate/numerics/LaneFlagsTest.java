package org.mixrate.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LaneFlagsTest {
    private static List<Integer> flagged(int lanes, double[] flags) {
        return IntStream.iterate(
                        LaneFlags.next(0, lanes, flags), i -> i < lanes, i -> LaneFlags.next(i + 1, lanes, flags))
                .boxed()
                .toList();
    }

    @Test
    void findsValuesThatAreNotFiniteInAnyRowAndLane() {
        double[][] rows = new double[6][1500];
        rows[0][0] = Double.NaN;
        rows[1][7] = -Double.MAX_VALUE;
        rows[2][7] = -Double.MAX_VALUE;
        rows[3][512] = Double.POSITIVE_INFINITY;
        rows[4][513] = Double.NEGATIVE_INFINITY;
        rows[5][1398] = Double.NaN;
        rows[5][1400] = Double.NaN;
        double[] flags = new double[1500];
        LaneFlags.addNotFinite(1500, rows, flags);
        assertThat(flagged(1400, flags)).containsExactly(0, 512, 513, 1398);
    }

    @Test
    void theEndsOfARangeAreInsideIt() {
        double[] x = {-1, Math.nextDown(-1.0), -0.0, 2, Math.nextUp(2.0), Double.NaN, Double.POSITIVE_INFINITY};
        double[] flags = new double[x.length];
        LaneFlags.addOutside(x.length, x, -1, 2, flags);
        assertThat(flagged(x.length, flags)).containsExactly(1, 4, 5, 6);
        LaneFlags.setNaN(x.length, x, flags);
        assertThat(flagged(x.length, flags)).containsExactly(5);
    }
}
