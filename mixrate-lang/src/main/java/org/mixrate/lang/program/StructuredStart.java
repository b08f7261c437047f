package org.mixrate.lang.program;

import java.util.Arrays;
import java.util.Set;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * A variable of an update's state whose type binds its entries together, such as a simplex. Independent random starts
 * for them would break that constraint.
 *
 * @param first the coordinate of its first entry; the rest follow column by column
 */
public record StructuredStart(String type, int first, int rows, int columns) {
    static final Set<String> TYPES = Set.of(
            "simplex",
            "unit_vector",
            "sum_to_zero_vector",
            "ordered",
            "positive_ordered",
            "cov_matrix",
            "corr_matrix",
            "cholesky_factor_cov",
            "cholesky_factor_corr");

    /** Turns any numbers in its entries into a value of its type. A matrix becomes diagonal. */
    public void constrain(double[] x) {
        double[] free = Arrays.copyOfRange(x, first, first + rows * columns);
        double[] positive = Vectors.map(free, Math::exp);
        double[] value = switch (type) {
            case "simplex" -> Vectors.times(1 / Arrays.stream(positive).sum(), positive);
            case "unit_vector" -> Matrices.unit(free);
            case "sum_to_zero_vector" -> Statistics.less(free, Statistics.mean(free));
            case "ordered" -> Arrays.stream(free).sorted().toArray();
            case "positive_ordered" -> Arrays.stream(positive).sorted().toArray();
            default -> Vectors.of(free.length, i -> i % rows != i / rows ? 0 : type.contains("cov") ? positive[i] : 1);
        };
        System.arraycopy(value, 0, x, first, value.length);
    }
}
