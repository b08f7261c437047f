package org.mixrate.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.mixrate.math.Spline;
import org.mixrate.math.SplineSpace;
import org.mixrate.math.SplineSpace.Tail;

class SplineTest {
    private static final double[] EDGES = {-3, -1, -0.5, 0.25, 2, 7};
    private static final double[] BREAKS = {0.25};

    private static Spline random(Tail tail, long seed) {
        SplineSpace space = new SplineSpace(EDGES, BREAKS, tail);
        return new Spline(space, new Random(seed).doubles(space.dimension()).toArray());
    }

    @Test
    void basisSumsToOneEverywhere() {
        SplineSpace space = new SplineSpace(EDGES, BREAKS, Tail.LINEAR);
        double[] basis = new double[SplineSpace.ORDER];
        for (double x = -5; x < 9; x += 0.37) {
            int cell = space.cellOf(x);
            space.basisAt(cell, space.coordinate(cell, x, 0), basis);
            assertThat(Arrays.stream(basis).sum()).isCloseTo(1, within(1e-14));
        }
    }

    @Property(seed = "3", tries = 30)
    void refiningKeepsTheFunction(@ForAll long seed) {
        Spline coarse = random(Tail.LOGARITHMIC, seed);
        Spline fine = coarse.refined(new double[] {-2.9, -2, 0, 0.3, 1, 6.5});
        for (double x = -9; x < 20; x += 0.113) assertThat(fine.at(x)).isCloseTo(coarse.at(x), within(1e-11));
    }

    @Property(seed = "5", tries = 30)
    void narrowCellsBetweenJumpsHaveALowerOrderAndSurviveRefining(@ForAll long seed) {
        double[] edges = {-3, -1, 0, 1e-6, 0.05, 0.3, 1, 2};
        double[] breaks = {0, 1e-6, 0.05, 0.3, 1};
        SplineSpace space = new SplineSpace(edges, breaks, Tail.LINEAR, Double.NaN, Double.NaN, 1);
        assertThat(IntStream.range(2, 7).map(space::order)).containsExactly(6, 1, 2, 3, 6);
        Spline coarse =
                new Spline(space, new Random(seed).doubles(space.dimension()).toArray());
        Spline line = new Spline(space, space.grevillePoints());
        for (double cut : new double[] {-2, 5e-7, 0.01, 0.2}) {
            Spline fine = coarse.refined(new double[] {cut});
            for (double x : new double[] {-4, -0.5, 2e-7, 0.003, 0.04, 0.1, 0.27, 0.5, 1.5, 3}) {
                assertThat(fine.at(x)).isCloseTo(coarse.at(x), within(1e-11));
                assertThat(line.at(x)).isCloseTo(x, within(1e-6));
            }
        }
    }

    @Property(seed = "4", tries = 30)
    void splinesAreSmoothAtEdgesAndIntoTheTailsButJumpAtBreaks(@ForAll long seed) {
        Spline spline = random(Tail.LINEAR, seed);
        for (double edge : new double[] {-3, -1, -0.5, 2, 7}) {
            double bend = spline.at(edge - 1e-5) - 2 * spline.at(edge) + spline.at(edge + 1e-5);
            assertThat(bend).isCloseTo(0, within(1e-8));
        }
        assertThat(spline.at(0.25 - 1e-12)).isNotCloseTo(spline.at(0.25), within(1e-6));
    }
}
