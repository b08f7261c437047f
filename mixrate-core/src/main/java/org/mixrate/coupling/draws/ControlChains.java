package org.mixrate.coupling.draws;

import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/**
 * Tests a sample's standard errors on many more chains of its length, from the pilot's draws. A few chains cannot show a memory
 * that is longer than they are, if it has a small share of the variance: a frozen direction, or a rare and sticky mode.
 */
final class ControlChains {
    private static final int FEWEST = 32;
    private static final int MOST = 1024;

    /** They take one part in so many of the budget, or as many steps as so many of the pilot's chains took to agree. */
    private static final int BUDGET_SHARE = 64;

    private static final int PILOT_CHAINS = 128;

    /** The stated error is itself an estimate, and may be too small by this factor, by judgement. */
    private static final double UNDERSTATED = 1.5;

    /** Three standard errors of an interquartile range from n values are this share of it, over √n. */
    private static final double ALLOWANCE = 3.5;

    /** The interquartile range of a normal law, in standard deviations. */
    private static final double QUARTILES = 1.349;

    private ControlChains() {}

    /** A warning, if the means of a typical run are much farther off than these rows say. */
    static Optional<Reason> excess(SpaceChain chain, int chains, int length, List<Sample.Summary> rows, Budget budget) {
        SpaceKernel kernel = chain.kernel();
        long steps = Math.max(
                budget.evaluations() / BUDGET_SHARE / kernel.work(),
                (long) PILOT_CHAINS * chain.reference().settling());
        int count = (int) Math.max(FEWEST, Math.min(MOST, steps / length));
        if (count < 2 * chains) return Optional.empty();
        budget.progress().report("checking the errors on " + count + " more chains");
        double[][] means = new double[kernel.outputs().size()][count];
        new Ensemble(chain.reference().draws().pick(count), budget).run(kernel, length, 1, (first, lanes) -> {
            double[][] values = new double[means.length][lanes];
            double[][] sums = new double[means.length][lanes];
            return (look, batch, from, width) -> {
                batch.outputs(lanes, values);
                for (int j = 0; j < sums.length; j++)
                    Lanes.plusScaled(lanes, sums[j], 1.0 / length, values[j], sums[j]);
                if (look == length - 1) Lanes.copy(sums, 0, means, first, lanes);
            };
        });
        for (int j = 0; j < means.length; j++) {
            double stated = rows.get(j).meanError();
            double typical = typicalError(means[j], chains);
            if (stated > 0 && typical > UNDERSTATED * (1 + ALLOWANCE / Math.sqrt(count)) * stated)
                return Optional.of(DrawsReason.ERRORS_TOO_SMALL.of(rows.get(j).name(), typical / stated, count));
        }
        return Optional.empty();
    }

    /** Of the mean of so many chains, if none is in a rare mode: their usual bias, and their spread. */
    private static double typicalError(double[] means, int chains) {
        double bias = Statistics.quantile(means, 0.5) - Statistics.mean(means);
        double spread = (Statistics.quantile(means, 0.75) - Statistics.quantile(means, 0.25)) / QUARTILES;
        // A median and a mean differ by chance with this variance, and three standard errors of that are allowed.
        double chance = spread * spread * (Math.PI / 2 - 1) / means.length;
        return Math.sqrt(Math.max(0, bias * bias - 9 * chance) + spread * spread / chains);
    }
}
