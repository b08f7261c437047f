package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.DoubleRange;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.mixrate.result.Rate;

/** A second method that shares no code with the first: the eigenvalues of a Metropolis chain on a grid. */
class GridSpectrumTest {
    private static double secondEigenvalue(DoubleUnaryOperator logDensity, double step, int size) {
        double spacing = 12.0 / size;
        DMatrixRMaj symmetric = new DMatrixRMaj(size, size);
        for (int i = 0; i < size; i++) {
            double leaving = 0;
            for (int j = 0; j < size; j++) {
                if (j == i) continue;
                double logRatio =
                        logDensity.applyAsDouble(-6 + j * spacing) - logDensity.applyAsDouble(-6 + i * spacing);
                double noise = (j - i) * spacing / step;
                double proposed = spacing / step * Math.exp(-noise * noise / 2) / Math.sqrt(2 * Math.PI);
                leaving += proposed * Math.exp(Math.min(0, logRatio));
                symmetric.set(i, j, proposed * Math.exp(-Math.abs(logRatio) / 2));
            }
            symmetric.set(i, i, 1 - leaving);
        }
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, false, true);
        assertThat(eigen.decompose(symmetric)).isTrue();
        double[] values = new double[size];
        Arrays.setAll(values, i -> Math.abs(eigen.getEigenvalue(i).real));
        Arrays.sort(values);
        return values[size - 2];
    }

    @Property(seed = "21", tries = 8, shrinking = ShrinkingMode.OFF)
    void theGridRateLiesBetweenTheBoundsAndNearTheLower(
            @ForAll @DoubleRange(min = -1, max = 1.5) double well,
            @ForAll @DoubleRange(min = -0.7, max = 0.7) double tilt,
            @ForAll @DoubleRange(min = 0.4, max = 1.5) double step) {
        double grid = secondEigenvalue(x -> -x * x * x * x / 4 + well * x * x + tilt * x, step, 500);
        Rate rate = Chains.of("-x^4/4 + " + well + "*x^2 + " + tilt + "*x", "rwm(" + step + ")")
                .rate();
        double slack = 2e-3 * (1 - grid);
        assertThat(rate.rate().orElseThrow()).isGreaterThan(grid - slack);
        assertThat(rate.rateLower().orElseThrow()).isBetween(grid - slack, grid + slack);
    }
}
