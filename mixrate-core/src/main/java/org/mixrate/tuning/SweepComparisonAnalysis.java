package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.ChainSource;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.coupling.pairs.BurninQuestion;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.rate.SpaceRateAnalysis;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.reason.AnalysisReason;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;
import org.mixrate.result.Estimate;
import org.mixrate.result.Sample;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.SweepComparison;

/** The same questions, put to several written updates. */
public final class SweepComparisonAnalysis {
    private SweepComparisonAnalysis() {}

    /** {@code budgets} gives one answer's budget, for sweeps of so many operations. */
    public static SweepComparison of(List<Sweep> sweeps, LongFunction<Budget> budgets) {
        List<String> shared = new ArrayList<>(sweeps.get(0).coordinates());
        for (Sweep sweep : sweeps) shared.retainAll(new HashSet<>(sweep.coordinates()));
        int widest = sweeps.stream().mapToInt(Sweep::dimension).max().orElseThrow();
        List<SweepComparison.Entry> entries = new ArrayList<>();
        List<Reason> doubts = new ArrayList<>();
        List<Reason> notes = new ArrayList<>();
        if (shared.isEmpty()) notes.add(TuningReason.SWEEPS_SHARE_NOTHING.of());
        else if (shared.size() < widest) notes.add(TuningReason.SWEEPS_SHARE_SOME.of(shared.size()));
        // Every law is set against the first that is known.
        Optional<Sample> first = Optional.empty();
        Supplier<Optional<Sample>> firstAgain = Optional::empty;
        Sweep firstKnown = sweeps.get(0);
        boolean partial = false;
        try {
            for (Sweep sweep : sweeps) {
                ChainSource source = new ChainSource.Swept(sweep);
                long cost = source.outline().cost();
                Supplier<Budget> budget = () -> budgets.apply(cost).within(sweep.toString());
                SpaceChain chain = source.chain(Start.DEFAULT, budget.get());
                SpaceRate rate = SpaceRateAnalysis.of(chain, budget.get());
                SpaceBurnin burnin = source.burnin(
                        new BurninQuestion(Start.DEFAULT, Tolerance.DEFAULT, Pairing.AUTOMATIC, Optional.empty()),
                        budget.get());
                List<String> own = new ArrayList<>(shared.isEmpty() ? List.of() : sweep.coordinates());
                own.removeAll(new HashSet<>(shared));
                SpaceFigure time =
                        SpaceFigure.of(chain, new Objective.PrecisionOfParameters(), own, Precision.FULL, budget.get());
                time.obstacle().ifPresent(why -> notes.add(AnalysisReason.SAMPLER_WITHOUT_TAU.of(sweep, why)));
                Optional<Estimate> tau = time.obstacle().isPresent()
                        ? Optional.empty()
                        : Optional.of(new Estimate(time.value(), time.error()));
                entries.add(new SweepComparison.Entry(sweep, rate, burnin, tau, cost));
                budget.get().checkpoint();
                if (shared.isEmpty()) continue;
                Optional<Sample> draws = LawCheck.draw(chain, widest, budget.get());
                Supplier<Optional<Sample>> again =
                        () -> LawCheck.draw(chain, widest, budget.get().branch(1));
                if (draws.isEmpty()) {
                    notes.add(TuningReason.SWEEP_LAW_UNCHECKED.of(sweep));
                } else if (first.isEmpty()) {
                    first = draws;
                    firstAgain = again;
                    firstKnown = sweep;
                } else {
                    Optional<Reason> difference = LawCheck.difference(first.get(), draws.get(), firstAgain, again);
                    if (difference.isPresent())
                        doubts.add(TuningReason.SWEEP_LAWS_DIFFER.of(firstKnown, sweep, difference.get()));
                }
            }
        } catch (Budget.Stopped stopped) {
            partial = true;
        }
        return new SweepComparison(entries, shared, doubts, partial, notes);
    }
}
