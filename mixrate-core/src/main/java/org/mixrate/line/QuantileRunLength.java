package org.mixrate.line;

import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.reason.LineRunReason;
import org.mixrate.reason.QuantileReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.RunLength;
import org.mixrate.result.RunLengths;

/**
 * The run length for a quantile q: its estimate has the variance τ p (1 − p) / (n density²), where τ is that of 1{f ≤
 * q}.
 */
final class QuantileRunLength {
    /**
     * Slopes of the quantile function are taken over this share of the smaller tail probability, and a quarter of it.
     */
    private static final double BANDWIDTH = 2e-3;

    /** Where the density is low that bandwidth is quartered up to this many times, if the law is the target's own. */
    private static final int QUARTERINGS = 8;

    /** A computed law blurs a jump, which a much smaller bandwidth would take for a smooth slope. */
    private static final int COMPUTED_QUARTERINGS = 2;

    /** Slopes that differ by more than this factor, chosen by judgement, belong to no smooth and positive density. */
    private static final double AGREEMENT = 1.02;

    /**
     * The indicator's mean by quadrature must match its probability to this share of the smaller tail, by judgement.
     */
    private static final double MATCH = 0.01;

    private final LineChain chain;
    private final Observable observable;
    private final ObservableLaw law;
    private final double probability;
    private final double tail;
    private final double quantile;

    private QuantileRunLength(LineChain chain, Observable observable, double probability) {
        this.chain = chain;
        this.observable = observable;
        this.probability = probability;
        law = new ObservableLaw(chain.structure().stationaryLaw().orElseThrow(), observable);
        tail = Math.min(probability, 1 - probability);
        quantile = law.quantile(probability);
    }

    static RunLength of(LineChain chain, Observable observable, RunGoal goal) {
        return new QuantileRunLength(chain, observable, goal.quantile().orElseThrow()).answer(goal);
    }

    private RunLength answer(RunGoal goal) {
        double bandwidth = bandwidth();
        OptionalDouble sparsity = sparsity(bandwidth);
        if (law.cumulative(quantile) == 1) return without(LineRunReason.QUANTILE_IS_MAXIMUM.of(observable.text()));
        // A computed law spreads an atom over a narrow cell, so the indicator there would not be the true one.
        boolean atoms = chain.structure().pointMasses.exist();
        Reason atAtom = LineRunReason.QUANTILE_NEAR_ATOM.of(observable.text());
        if (atoms && sparsity.isEmpty()) return without(atAtom);
        double draws = RunLengths.quantileDraws(probability, goal.value());
        if (goal.unit() != RunGoal.Unit.DRAWS) {
            if (sparsity.isEmpty()) return without(QuantileReason.QUANTILE_WITHOUT_DENSITY.of(observable.toString()));
            double error = goal.value();
            if (goal.unit() == RunGoal.Unit.SD) {
                RunLength mean = RunLengthAnalysis.ofMean(chain, observable, RunGoal.DEFAULT);
                if (mean.sd().isEmpty()) return without(QuantileReason.QUANTILE_ERROR_WITHOUT_SD.of(mean.cause()));
                error = goal.errorFor(mean.sd().getAsDouble());
            }
            draws = RunLengths.quantileDraws(probability, sparsity.getAsDouble(), error, law::quantile, bandwidth);
        }
        if (!(draws <= RunGoal.MOST_DRAWS)) return without(LineRunReason.QUANTILE_RUN_OVERFLOWS.of());
        RunLength length = RunLengthAnalysis.ofMean(chain, law.indicator(quantile), RunGoal.effectiveSize(draws));
        if (Math.abs(length.mean().orElse(Double.NaN) - law.cumulative(quantile)) > MATCH * tail)
            return without(atoms ? atAtom : LineRunReason.QUANTILE_NOT_LOCATED.of(observable.text()));
        if (goal.unit() == RunGoal.Unit.DRAWS && length.steps().isPresent())
            length = length.withCaveats(RunLengths.notesOnSize(probability, goal.value()));
        return length.ofQuantile(
                quantile,
                sparsity.stream()
                        .map(slope -> RunLengths.quantileSpread(probability, slope))
                        .findAny());
    }

    /**
     * The widest bandwidth at which the slopes agree, or else the narrowest. A narrow one would take an atom for
     * smooth.
     */
    private double bandwidth() {
        double bandwidth = BANDWIDTH * tail;
        if (chain.structure().pointMasses.exist()) return bandwidth;
        int most = chain.isReversible() ? QUARTERINGS : COMPUTED_QUARTERINGS;
        for (int i = 0; i < most && sparsity(bandwidth).isEmpty(); i++) bandwidth /= 4;
        return bandwidth;
    }

    /** The slope of the quantile function, if it is the same from both sides and at two scales. */
    private OptionalDouble sparsity(double bandwidth) {
        DoubleSummaryStatistics slopes = DoubleStream.of(-1, -0.25, 0.25, 1)
                .map(side -> side * bandwidth)
                .map(change -> (law.quantile(probability + change) - quantile) / change)
                .summaryStatistics();
        boolean smooth = slopes.getMin() > 0 && slopes.getMax() <= AGREEMENT * slopes.getMin();

        return smooth ? OptionalDouble.of(slopes.getAverage()) : OptionalDouble.empty();
    }

    private RunLength without(Reason reason) {
        return RunLength.none(reason, Evidence.NUMERICAL, chain.caveats());
    }
}
