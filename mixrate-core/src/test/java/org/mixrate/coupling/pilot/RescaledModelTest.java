package org.mixrate.coupling.pilot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/** Neal's funnel about a common mean: t and μ are standard normal, and six effects are normal(μ, eᵗ). */
class RescaledModelTest {
    private static final int DRAWS = 4000;

    private final Model funnel =
            Model.of(List.of("t", "mu", "x[1]", "x[2]", "x[3]", "x[4]", "x[5]", "x[6]"), (x, g) -> {
                double log = -(x[0] * x[0] + x[1] * x[1]) / 2;
                g[0] = -x[0];
                g[1] = -x[1];
                for (int k = 2; k < x.length; k++) {
                    double z = (x[k] - x[1]) * Math.exp(-x[0]);
                    log -= z * z / 2 + x[0];
                    g[k] = -z * Math.exp(-x[0]);
                    g[1] -= g[k];
                    g[0] += z * z - 1;
                }
                return log;
            });

    private States draws() {
        Random random = new Random(1);
        double[][] x = new double[funnel.dimension()][DRAWS];
        for (int i = 0; i < DRAWS; i++) {
            for (int k = 0; k < x.length; k++)
                x[k][i] = k < 2 ? random.nextGaussian() : x[1][i] + Math.exp(x[0][i]) * random.nextGaussian();
        }
        return new PooledModel(funnel).at(x);
    }

    /** In the non-centred form the gradient in t is −t, whose variance is 1 in place of 13. */
    @Test
    void theFitTakesTheFunnelAway() {
        States draws = draws();
        RescaledModel.fit(new PooledModel(funnel), draws).pullBack(DRAWS, draws.x, draws.logDensity, draws.gradient);
        assertThat(Statistics.variance(draws.gradient[0])).isCloseTo(1, within(0.07));
    }

    @Test
    void itsDensityHasTheJacobianAndItsGradientIsThatDensitys() {
        RescaledModel rescaled = RescaledModel.fit(new PooledModel(funnel), draws());
        PooledModel density = new PooledModel(rescaled);
        double[] z = new Random(2).doubles(funnel.dimension(), -1.5, 1.5).toArray();
        States here = density.at(Lanes.single(z));
        double[][] jacobian = new double[z.length][];
        for (int k = 0; k < z.length; k++) {
            double[][] sides = Lanes.of(List.of(Lanes.with(z, k, z[k] - 1e-5), Lanes.with(z, k, z[k] + 1e-5)));
            double[] heights = density.at(sides).logDensity;
            assertThat(here.gradient[k][0]).isCloseTo((heights[1] - heights[0]) / 2e-5, within(1e-6));
            rescaled.restore(2, sides);
            jacobian[k] = Matrices.times(sides, new double[] {-1 / 2e-5, 1 / 2e-5});
        }
        double[][] x = Lanes.single(z);
        rescaled.restore(1, x);
        double logVolume = 0;
        for (double value : Matrices.spectrum(Matrices.times(jacobian, Matrices.transpose(jacobian)))
                .values()) logVolume += Math.log(value) / 2;
        assertThat(here.logDensity[0]).isCloseTo(new PooledModel(funnel).at(x).logDensity[0] + logVolume, within(1e-6));
    }
}
