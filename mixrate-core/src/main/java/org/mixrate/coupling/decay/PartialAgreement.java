package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.Equilibration;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;

/**
 * Finds the law of some functions from chains that keep to different modes. No run can weigh such modes, so the law is
 * known only if it is the same in all of them, as that of a function which ignores a mixture's labels is. The pilot's
 * tests would pass a lasting difference of a third of a standard deviation, so a longer run follows, with an analysis
 * of variance: the means of whole chains may differ no more than their batches' means explain.
 */
final class PartialAgreement {
    /** The chains that start at each of the far distances. */
    private static final int FAR_STARTS = 8;

    private static final int BATCHES = 8;
    private static final int BATCH_LOOKS = 64;

    /** A z score above this shows a difference. It is high, since there are hundreds of them. */
    private static final double SIGNIFICANT = 5;

    private final SpaceChain chain;
    private final Observables functions;
    private final Budget budget;
    private final Ensemble ensemble;

    PartialAgreement(SpaceChain chain, Observables functions, Budget budget) {
        this.chain = chain;
        this.functions = functions;
        this.budget = budget;
        Reference pilot = chain.reference();
        List<double[]> starts = new ArrayList<>(Arrays.asList(Matrices.transpose(pilot.starts(
                pilot.draws().chains, peak -> 1.0 / (1 + pilot.peaks().size())))));
        // A density has been searched for its modes. An update shows its own only to chains that start elsewhere.
        if (!chain.hasTarget()) starts.addAll(Equilibration.otherStarts(chain.kernel(), pilot, FAR_STARTS, budget));
        ensemble = new Ensemble(Lanes.of(starts), budget.branch(0));
    }

    /** Runs on until the ambiguity is within the precision for the functions' moments, or the budget is spent. */
    Focus reach(ToDoubleFunction<TraceMoments> precision) {
        int stride = 1;
        while (!new TraceMoments(trace(Pilot.LOOKS, stride)).agree()) {
            stride *= 2;
            if (!affords(stride)) return failed(Pilot.LOOKS * (stride - 1L));
        }
        for (int failures = 0; ; stride *= 2) {
            Snapshots trace = trace(BATCHES * BATCH_LOOKS, stride);
            TraceMoments moments = new TraceMoments(trace);
            double ambiguity = IntStream.range(0, trace.x.length)
                    .mapToDouble(j -> ambiguity(trace, j, moments))
                    .reduce(0, Math::max);
            boolean last = !affords(2 * stride);
            // Chains that were still on their way in get one more round.
            if (Double.isInfinite(ambiguity) && (last || failures++ > 0)) return failed((long) trace.looks * stride);
            if (last || ambiguity <= precision.applyAsDouble(moments)) return agreed(ambiguity, stride);
        }
    }

    private Snapshots trace(int looks, int stride) {
        budget.progress().report("comparing the modes: " + Numbers.count((long) looks * stride) + " steps");
        return functions.trace(ensemble, chain.kernel(), looks, stride);
    }

    private boolean affords(int stride) {
        double next = (double) BATCHES
                * BATCH_LOOKS
                * stride
                * ensemble.size()
                * chain.kernel().work();
        return !ensemble.hasEscaped()
                && stride <= Equilibration.LONGEST_STRIDE
                && ensemble.spent() + next < budget.evaluations() / 2.0;
    }

    /** For a function and for its distance from the mean; infinite if the chains differ significantly. */
    private static double ambiguity(Snapshots trace, int function, TraceMoments moments) {
        double[] centred = Statistics.less(trace.x[function], moments.mean[function]);
        double variance =
                Math.max(lastingVariance(trace, centred), lastingVariance(trace, Vectors.map(centred, Math::abs)));
        return Double.isNaN(variance) ? Double.POSITIVE_INFINITY : Math.sqrt(variance) * moments.inverseSd(function);
    }

    /** A 95% upper limit on the variance between the chains' long-run means. */
    private static double lastingVariance(Snapshots trace, double[] series) {
        double[][] batches = new double[BATCHES][];
        Arrays.setAll(batches, b -> trace.chainMeans(series, b * BATCH_LOOKS, (b + 1) * BATCH_LOOKS));
        double[] means = trace.chainMeans(series, 0, trace.looks);
        double[] noises = Vectors.of(trace.chains, c -> Statistics.variance(Lanes.column(batches, c)) / BATCHES);
        double noise = Statistics.mean(noises);
        double excess = Statistics.variance(means) - noise;
        double error = noise * Math.sqrt(2.0 / (trace.chains - 1) * BATCHES / (BATCHES - 1));
        double centre = Statistics.mean(means);
        // A few chains in a mode of their own add little to the variance. One that met a rare value is noisy itself.
        boolean outlying = IntStream.range(0, trace.chains)
                .anyMatch(c -> Math.abs(means[c] - centre) > SIGNIFICANT * Math.sqrt(Math.max(noise, noises[c])));
        if (outlying || excess > SIGNIFICANT * error) return Double.POSITIVE_INFINITY;
        return Math.max(0, excess) + Statistics.ONE_SIDED * error;
    }

    private Focus agreed(double ambiguity, int stride) {
        Snapshots draws = ensemble.trace(chain.kernel(), Pilot.LOOKS, 2 * stride);
        Reference pilot = chain.reference();
        Reason note = PilotReason.MODES_AGREE_ON_QUANTITY.of(functions.names(), ambiguity);
        Reference reference = pilot.withDraws(draws, Pilot.LOOKS * stride).withNotes(List.of(note));
        return Focus.at(new SpaceChain(chain.kernel(), reference), functions, ambiguity, budget);
    }

    private Focus failed(long steps) {
        Reason why = ensemble.hasEscaped()
                ? PilotReason.CHAINS_ESCAPED.of()
                : PilotReason.MODES_DIFFER_ON_QUANTITY.of(functions.names(), steps);
        return Focus.whole(chain).inDoubt(why);
    }
}
