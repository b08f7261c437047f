package org.mixrate.line;

import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.math.RunLengths;
import org.mixrate.result.Evidence;
import org.mixrate.result.RunLength;

/** The run length for a quantile q: its estimate has the variance τ p (1 − p) / (n density²), where τ is that of 1{f ≤ q}. */
final class QuantileRunLength {
    /** Slopes of the quantile function are taken over this share of the smaller tail, and over a quarter of that. */
    private static final double REACH = 2e-3;

    /** In a valley the reach is quartered up to so many times, if the law is the target's own. */
    private static final int QUARTERINGS = 8;

    /** A computed law blurs a jump, which a much shorter reach would take for a smooth slope. */
    private static final int COMPUTED_QUARTERINGS = 2;

    /** Slopes that differ by more than this factor belong to no smooth, positive density. */
    private static final double AGREEMENT = 1.02;

    /** The indicator's mean, by quadrature, must match its probability to this share of the smaller tail. */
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
        law = new ObservableLaw(chain.ground().stationaryLaw().orElseThrow(), observable);
        tail = Math.min(probability, 1 - probability);
        quantile = law.quantile(probability);
    }

    static RunLength of(LineChain chain, Observable observable, RunGoal goal) {
        return new QuantileRunLength(chain, observable, goal.quantile().orElseThrow()).answer(goal);
    }

    private RunLength answer(RunGoal goal) {
        double reach = reach();
        OptionalDouble sparsity = sparsity(reach);
        if (law.cumulative(quantile) == 1)
            return without("that quantile is the largest value of " + observable + ", so every draw is at or below it");
        // A computed law spreads an atom over a narrow cell, so the indicator there would not be the true one.
        boolean atoms = chain.ground().landings().exist();
        String atAtom = "that quantile of " + observable
                + " is at or beside an atom; ask for the probability of lying below some value";
        if (atoms && sparsity.isEmpty()) return without(atAtom);
        double draws = RunLengths.quantileDraws(probability, goal.value());
        if (goal.unit() != RunGoal.Unit.DRAWS) {
            if (sparsity.isEmpty()) return without(observable + RunLengths.NO_DENSITY);
            double error = goal.value();
            if (goal.unit() == RunGoal.Unit.SD) {
                RunLength mean = RunLengthAnalysis.ofMean(chain, observable, RunGoal.DEFAULT);
                if (mean.sd().isEmpty()) return without(RunLengths.withoutSd(mean.reason()));
                error = goal.errorFor(mean.sd().getAsDouble());
            }
            draws = RunLengths.quantileDraws(probability, sparsity.getAsDouble(), error, law::quantile, reach);
        }
        if (!(draws <= RunGoal.MOST_DRAWS)) return without("it is beyond the range of a double");
        RunLength length = RunLengthAnalysis.ofMean(chain, law.indicator(quantile), RunGoal.effectiveSize(draws));
        if (Math.abs(length.mean().orElse(Double.NaN) - law.cumulative(quantile)) > MATCH * tail)
            return without(atoms ? atAtom : observable + " varies too quickly for that quantile to be found");
        if (goal.unit() == RunGoal.Unit.DRAWS && length.steps().isPresent())
            length = length.withNotes(RunLengths.notesOnSize(probability, goal.value()));
        return length.ofQuantile(
                quantile,
                sparsity.stream()
                        .map(slope -> RunLengths.quantileSpread(probability, slope))
                        .findAny());
    }

    /** The widest reach at which the slopes agree, or else the narrowest. An atom's cell would look smooth from close by. */
    private double reach() {
        double reach = REACH * tail;
        if (chain.ground().landings().exist()) return reach;
        int most = chain.isReversible() ? QUARTERINGS : COMPUTED_QUARTERINGS;
        for (int i = 0; i < most && sparsity(reach).isEmpty(); i++) reach /= 4;
        return reach;
    }

    /** The slope of the quantile function, if it is the same from both sides and at two scales. */
    private OptionalDouble sparsity(double reach) {
        DoubleSummaryStatistics slopes = DoubleStream.of(-1, -0.25, 0.25, 1)
                .map(side -> side * reach)
                .map(change -> (law.quantile(probability + change) - quantile) / change)
                .summaryStatistics();
        boolean smooth = slopes.getMin() > 0 && slopes.getMax() <= AGREEMENT * slopes.getMin();

        return smooth ? OptionalDouble.of(slopes.getAverage()) : OptionalDouble.empty();
    }

    private RunLength without(String reason) {
        return RunLength.none(reason, Evidence.NUMERICAL, Wording.notesOn(chain));
    }
}
