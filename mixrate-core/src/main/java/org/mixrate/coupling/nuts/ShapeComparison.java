package org.mixrate.coupling.nuts;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.mixrate.chain.FinishedChain;
import org.mixrate.coupling.draws.Summaries;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.FinishedRunReason;
import org.mixrate.reason.Reason;

/**
 * Compares the spread and the tails of a finished run with the reference's, for each coordinate and the log density. Each
 * figure is the mean of a bounded function that the reference fixes, so its error is finite whatever the tails.
 */
final class ShapeComparison {
    /** The reference's share of draws beyond each quantile that is compared. */
    private static final double TAIL = 0.05;

    /** Distances from the median are cut off at this quantile of the reference's. */
    private static final double CUT = 0.99;

    private static final int FIGURES = 3;

    /** One figure of the run and of the reference. {@code excess} is their gap, over the least gap that is a fault. */
    private record Gap(double own, double reference, double allowed, double excess) {}

    private record Fault(Reason reason, double excess) {}

    private final Snapshots pilot;
    private final Summaries pieces;
    private final double score;

    private ShapeComparison(Snapshots pilot, Summaries pieces) {
        this.pilot = pilot;
        this.pieces = pieces;
        score = Math.sqrt(2) * InverseErfc.value(FinishedSummary.FALSE_ALARM / FIGURES / (pilot.x.length + 1));
    }

    /** The largest gap that matters and that the errors do not explain. {@code pieces} divides the chains' draws. */
    static Optional<Reason> fault(
            List<String> labels, List<StanChain> chains, Summaries pieces, Snapshots pilot, Workers workers) {
        ShapeComparison comparison = new ShapeComparison(pilot, pieces);
        List<StanChain.Draw> draws =
                chains.stream().flatMap(chain -> chain.draws.stream()).toList();
        int d = labels.size();
        Fault[] faults = new Fault[d + 1];
        workers.forEach(
                d + 1,
                k -> faults[k] = k < d
                        ? comparison.worst(labels.get(k), Vectors.of(draws, draw -> draw.x()[k]), pilot.x[k])
                        : comparison.worst(
                                FinishedChain.LOG_DENSITY,
                                Vectors.of(draws, StanChain.Draw::logDensity),
                                pilot.logDensity));
        return Stream.of(faults)
                .filter(fault -> fault.excess > 1)
                .max(Comparator.comparingDouble(Fault::excess))
                .map(Fault::reason);
    }

    private Fault worst(String label, double[] own, double[] reference) {
        double median = Statistics.quantile(reference, 0.5);
        double cut = Statistics.quantile(Statistics.folded(reference), CUT);
        double size = pieces.bulkSize(own);
        Gap spread = gap(own, reference, size, x -> Math.min(cut, Math.abs(x - median)));
        Fault worst = new Fault(
                FinishedRunReason.FINISHED_SPREAD_OFF.of(
                        label, spread.own / spread.reference, 100 * spread.allowed / spread.reference),
                spread.excess);
        for (int side : new int[] {-1, 1}) {
            double level = side < 0 ? TAIL : 1 - TAIL;
            double quantile = Statistics.quantile(reference, level);
            Gap tail = gap(own, reference, size, x -> side * (x - quantile) > 0 ? 1 : 0);
            if (tail.excess > worst.excess)
                worst = new Fault(
                        FinishedRunReason.FINISHED_TAIL_OFF.of(
                                100 * tail.own, label, side, 100 * level, 100 * tail.allowed),
                        tail.excess);
        }
        return worst;
    }

    /**
     * A run that seldom enters a tail shows neither the function's variance nor its slow decay. So its error takes the larger
     * of the two variances, and no more than the bulk effective size. A gap matters as a bias of the function's mean would.
     */
    private Gap gap(double[] own, double[] reference, double bulkSize, DoubleUnaryOperator function) {
        double[] mine = Vectors.map(own, function);
        double[] theirs = Vectors.map(reference, function);
        double variance = Statistics.variance(theirs);
        double size = pieces.meanSize(mine);
        double error = Math.hypot(
                Math.sqrt(Math.max(variance, Statistics.variance(mine)) / (size < bulkSize ? size : bulkSize)),
                Statistics.standardError(pilot.chainMeans(theirs, 0, pilot.looks)));
        double least = Math.max(score * error, Assessment.BIAS_MATTERS * Math.sqrt(variance));
        double mean = Statistics.mean(mine);
        double due = Statistics.mean(theirs);
        return new Gap(mean, due, score * error, least > 0 ? Math.abs(mean - due) / least : 0);
    }
}
