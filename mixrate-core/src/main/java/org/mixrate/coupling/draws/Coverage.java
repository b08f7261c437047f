package org.mixrate.coupling.draws;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/**
 * Compares the range of a sample with the pilot run's draws. A few short chains agree if none has entered a rare and sticky mode,
 * which the pilot's many have. The mass beyond the farthest of n independent draws exceeds t / n with the chance e^−t.
 */
final class Coverage {
    /** The t for a single value. It is large because the farthest draws mix more slowly than the effective size shows. */
    private static final double SURPRISE = 12;

    private static final int MOST_DRAWS = 2048;

    private Coverage() {}

    /** A warning, if the pilot's draws are sound and too many of them lie beyond the sample's. */
    static Optional<Reason> shortfall(SpaceChain chain, Sample.Draws draws, List<Sample.Summary> summary) {
        SpaceKernel kernel = chain.kernel();
        Snapshots pilot = chain.reference().draws();
        // Without a pilot run the law is known, and has a test of its own.
        if (pilot.looks < Pilot.LOOKS
                || chain.reference().doubt().isPresent()
                || chain.traits().biased()) return Optional.empty();
        int outputs = kernel.outputs().size();
        int count = Math.min(MOST_DRAWS, pilot.draws());
        double[][] x = pilot.pick(count);
        double[][] ranges = new double[outputs][];
        Arrays.setAll(ranges, j -> range(draws, j));
        int[] beyond = new int[outputs];
        int width = Math.min(count, kernel.lanes());
        double[][] part = new double[x.length][width];
        double[][] values = new double[outputs][width];
        try (Batch batch = kernel.batch(0, width, Workers.ONE)) {
            for (int first = 0; first < count; first += width) {
                int lanes = Math.min(width, count - first);
                Lanes.copy(x, first, part, 0, lanes);
                batch.show(lanes, part);
                batch.outputs(lanes, values);
                for (int j = 0; j < outputs; j++) {
                    for (int i = 0; i < lanes; i++)
                        beyond[j] += values[j][i] < ranges[j][0] || values[j][i] > ranges[j][1] ? 1 : 0;
                }
            }
        }
        for (int j = 0; j < outputs; j++) {
            // The pilot's share is itself known only to so many draws.
            double size = 1 / (1 / summary.get(j).leastEss() + 1.0 / count);
            if (beyond[j] * size / count > SURPRISE + Math.log(outputs))
                return Optional.of(DrawsReason.RANGE_NOT_COVERED.of(
                        100.0 * beyond[j] / count, summary.get(j).name()));
        }
        return Optional.empty();
    }

    private static double[] range(Sample.Draws draws, int output) {
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int draw = 0; draw < draws.count(); draw++) {
            least = Math.min(least, draws.value(draw, output));
            most = Math.max(most, draws.value(draw, output));
        }
        return new double[] {least, most};
    }
}
