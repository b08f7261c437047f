package org.mixrate.chain;

import java.util.Map;
import java.util.Optional;
import org.mixrate.math.Statistics;

/**
 * One chain of NUTS that Stan has run, without its warm-up. The arrays are not copied, and must not change.
 *
 * @param name what messages call it, such as its file
 * @param settings as for a run of this chain alone, with the draws that were kept
 * @param thin the transitions for each draw that was kept
 * @param metric the inverse metric; missing if it is not known well enough to be run again
 * @param digits the significant digits to which the values were rounded
 * @param columns the model's outputs, by their names, and the sampler's columns that have a constant here
 */
public record FinishedChain(
        String name,
        NutsSettings settings,
        int thin,
        Optional<Mass.Given> metric,
        int digits,
        Map<String, double[]> columns) {
    public static final String LOG_DENSITY = "lp__";
    public static final String STEP = "stepsize__";
    public static final String DEPTH = "treedepth__";
    public static final String LEAPFROGS = "n_leapfrog__";
    public static final String DIVERGENT = "divergent__";

    public FinishedChain {
        columns = Map.copyOf(columns);
        if (thin < 1 || digits < 1 || columns.values().stream().anyMatch(column -> column.length != settings.draws()))
            throw new InputException(
                    name + " needs a positive thin and digits, and a value in each column for each draw");
    }

    public int draws() {
        return settings.draws();
    }

    /** The median, in case the step was jittered. */
    public double step() {
        return Statistics.quantile(column(STEP), 0.5);
    }

    public double[] column(String column) {
        double[] values = columns.get(column);
        if (values == null)
            throw new InputException(name + " has no column " + column + ", so it is from another model");
        return values;
    }
}
