package org.mixrate.coupling.draws;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/**
 * Compares a sample with the pilot run's draws. A few short chains agree if none has entered a rare and sticky mode, which the
 * pilot's many have. A share p of n independent draws, where q is due, has a chance of at most exp(−n KL(p, q)).
 */
final class Coverage {
    /** The n KL for a single value. It is large because the farthest draws mix more slowly than the effective size shows. */
    private static final double SURPRISE = 12;

    private static final int MOST_DRAWS = 2048;

    private final SpaceChain chain;
    private final Sample.Draws draws;
    private final List<Sample.Summary> summary;
    private final Snapshots pilot;

    private Coverage(SpaceChain chain, Sample.Draws draws, List<Sample.Summary> summary) {
        this.chain = chain;
        this.draws = draws;
        this.summary = summary;
        pilot = chain.reference().draws();
    }

    /** A warning, if the pilot's draws are sound and show what the sample's do not. */
    static Optional<Reason> shortfall(SpaceChain chain, Sample.Draws draws, List<Sample.Summary> summary) {
        return isComparable(chain) ? new Coverage(chain, draws, summary).otherLaw() : Optional.empty();
    }

    /** Whether a pilot run has given draws of the chain's own law. Without one the law is known, and has a test of its own. */
    static boolean isComparable(SpaceChain chain) {
        return chain.reference().draws().looks >= Pilot.LOOKS
                && chain.reference().doubt().isEmpty()
                && !chain.traits().biased();
    }

    /** Each output's least value, three quantiles and greatest value cut both sets of draws. */
    private Optional<Reason> otherLaw() {
        int outputs = chain.kernel().outputs().size();
        int count = Math.min(MOST_DRAWS, pilot.draws());
        double[][] cuts = new double[outputs][];
        double[][] own = new double[outputs][];
        for (int j = 0; j < outputs; j++) {
            double[] values = column(j);
            Sample.Summary row = summary.get(j);
            double least = Arrays.stream(values).min().orElseThrow();
            cuts[j] = new double[] {least, row.q5(), row.median(), row.q95(), Math.nextUp(Vectors.largest(values))};
            own[j] = new double[cuts[j].length];
            addBelow(values, values.length, cuts[j], own[j]);
        }
        double[][] due = pilotsBelow(cuts, count);
        for (int j = 0; j < outputs; j++) {
            if (!Matrices.isFinite(cuts[j])) continue;
            double needed = SURPRISE + Math.log(outputs);
            // The pilot's shares are themselves known only to so many draws.
            double beyond = 1 + (due[j][0] - due[j][4]) / count;
            if (beyond / (1 / size(j) + 1.0 / count) > needed)
                return Optional.of(DrawsReason.RANGE_NOT_COVERED.of(
                        100 * beyond, summary.get(j).name()));
            double both = 1 / (1 / size(j) + 1.0 / TraceMoments.DRAWS_A_CHAIN / pilot.chains);
            for (int c = 1; c < 4; c++) {
                double p = own[j][c] / draws.count();
                double q = due[j][c] / count;
                if (both * Math.min(divergence(p, q), divergence(q, p)) > needed)
                    return Optional.of(DrawsReason.LAW_UNLIKE_PILOTS.of(
                            100 * p, summary.get(j).name(), cuts[j][c], 100 * q));
            }
        }
        return Optional.empty();
    }

    /** The effective size that the sample claims. For an output that never changed it is the least of any. */
    private double size(int output) {
        double own = summary.get(output).leastEss();
        return Double.isNaN(own)
                ? summary.stream()
                        .mapToDouble(Sample.Summary::leastEss)
                        .filter(Double::isFinite)
                        .min()
                        .orElse(draws.count())
                : own;
    }

    private static double divergence(double p, double q) {
        return (p == 0 ? 0 : p * Math.log(p / q)) + (p == 1 ? 0 : (1 - p) * Math.log((1 - p) / (1 - q)));
    }

    /** Of so many of its draws, the numbers below each output's cuts. */
    private double[][] pilotsBelow(double[][] cuts, int count) {
        SpaceKernel kernel = chain.kernel();
        double[][] x = pilot.pick(count);
        double[][] below = new double[cuts.length][cuts[0].length];
        int width = Math.min(count, kernel.lanes());
        double[][] part = new double[x.length][width];
        double[][] values = new double[cuts.length][width];
        try (Batch batch = kernel.batch(0, width, Workers.ONE)) {
            for (int first = 0; first < count; first += width) {
                int lanes = Math.min(width, count - first);
                Lanes.copy(x, first, part, 0, lanes);
                batch.show(lanes, part);
                batch.outputs(lanes, values);
                for (int j = 0; j < cuts.length; j++) addBelow(values[j], lanes, cuts[j], below[j]);
            }
        }
        return below;
    }

    private static void addBelow(double[] values, int count, double[] cuts, double[] below) {
        for (int c = 0; c < cuts.length; c++) {
            int found = 0;
            for (int i = 0; i < count; i++) found += values[i] < cuts[c] ? 1 : 0;
            below[c] += found;
        }
    }

    private double[] column(int output) {
        return Vectors.of(draws.count(), draw -> draws.value(draw, output));
    }
}
