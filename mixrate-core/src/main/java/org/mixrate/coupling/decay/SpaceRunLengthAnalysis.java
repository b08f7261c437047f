package org.mixrate.coupling.decay;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.RunGoal;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.RunLength;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.SpaceRunLength.Omitted;
import org.mixrate.result.SpaceRunLength.Row;

/** Answers questions about run lengths in R^d, by a {@link BatchMeansRun} or a {@link SampleQuantileRunLength}. */
public final class SpaceRunLengthAnalysis {

    private SpaceRunLengthAnalysis() {}

    public static SpaceRunLength of(
            SpaceChain chain, Observables observables, RunGoal goal, Precision precision, Budget budget) {
        try {
            SpaceChain stationary = chain.stationary(budget);
            if (stationary.reference().keepsModesApart()
                    && observables.names().size() == 1
                    && goal.quantile().isEmpty()) stationary = acrossModes(stationary, observables, goal, budget);
            Optional<Reason> doubt = stationary.reference().doubt();
            if (doubt.isPresent())
                return none(
                        doubt.get(), observables, false, stationary.reference().notes());
            Budget own = budget.on(Budget.Part.RUN_LENGTH);
            return goal.quantile().isPresent()
                    ? new SampleQuantileRunLength(stationary, observables, goal, own).answer()
                    : BatchMeansRun.of(stationary, observables, goal, precision, own);
        } catch (Budget.Stopped stopped) {
            return none(
                    CommonReason.INTERRUPTED.of(),
                    observables,
                    true,
                    chain.reference().notes());
        }
    }

    /** A run stays in one mode, so the quantity's mean may differ between them by only half the error that is asked. */
    private static SpaceChain acrossModes(SpaceChain chain, Observables quantity, RunGoal goal, Budget budget) {
        ToDoubleFunction<TraceMoments> allowed = moments -> goal.errorFor(moments.sd[0]) / moments.sd[0] / 2;
        Focus focus = Focus.on(chain, quantity, allowed, budget);
        boolean blurred = focus.ambiguity() > allowed.applyAsDouble(focus.moments());
        return (blurred ? focus.inDoubt(PilotReason.MODES_MAY_DIFFER_BY_THE_ERROR.of(focus.ambiguity())) : focus)
                .chain();
    }

    /** By name, the functions whose means have no finite σ², each with the reason. */
    public static Map<String, Reason> obstacles(SpaceChain chain, Observables observables, Budget budget) {
        return new UnseenVariance(chain, observables, budget).obstacles(Precision.FULL);
    }

    /** By name, the parameters that have no variance, whatever the sampler. */
    public static Map<String, Reason> withoutVariance(SpaceChain chain, Budget budget) {
        return new UnseenVariance(chain, Observables.ofParameters(chain.kernel()), budget).lacks();
    }

    /** An answer without figures. */
    public static SpaceRunLength none(Reason cause, Observables observables, boolean partial, List<Reason> notes) {
        String first = observables.names().get(0);
        RunLength none = RunLength.none(cause, Evidence.ESTIMATED, notes);
        return new SpaceRunLength(none, observables.key(first), first, List.of(), List.of(), partial);
    }

    /** The longest of the runs, for the given cause. If a function is omitted, no run is known to serve them all. */
    static SpaceRunLength summary(
            List<Row> rows, List<Omitted> omitted, Reason cause, boolean partial, List<Reason> notes) {
        if (!omitted.isEmpty()) {
            Omitted first = omitted.get(0);
            RunLength none = RunLength.none(first.cause(), Evidence.ESTIMATED, notes);
            return new SpaceRunLength(none, first.name(), first.label(), rows, omitted, partial);
        }
        Row worst = longest(rows);
        return new SpaceRunLength(worst.asRunLength(cause, notes), worst.name(), worst.label(), rows, omitted, partial);
    }

    static Row longest(List<Row> rows) {
        return Collections.max(rows, Comparator.comparingDouble(Row::steps));
    }
}
