package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Objective;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;
import org.mixrate.result.Tuning.Setting;

/** What a user should know of a best setting, on the line or in R^d. */
final class Cautions {
    private Cautions() {}

    static List<Reason> on(Objective objective, List<Setting> tried, Setting best) {
        List<Reason> notes = new ArrayList<>();
        boolean adjusted = best.sampler().adjusted();
        if (!adjusted && !(objective instanceof Objective.Burnin)) notes.add(TuningReason.OBJECTIVE_IGNORES_BIAS.of());
        tried.stream()
                .filter(Setting::resonant)
                .min(Comparator.comparingDouble(s -> s.work().orElse(Double.POSITIVE_INFINITY)))
                .ifPresent(resonant -> notes.add(TuningReason.RESONANT_SETTINGS_SKIPPED.of(
                        resonant.sampler(), Math.round(100 * resonant.acceptance()))));
        List<Setting> row =
                tried.stream().filter(s -> s.leapfrogs() == best.leapfrogs()).toList();
        int index = row.indexOf(best);
        if (row.size() > 1 && (index == 0 || index + 1 == row.size())) {
            notes.add(TuningReason.BEST_AT_END_OF_RANGE.of());
        } else if (row.size() > 1 && Double.isInfinite(LineSearch.cost(row.get(index + 1)))) {
            Setting next = row.get(index + 1);
            TuningReason failure = adjusted ? TuningReason.NEXT_STEP_STICKS : TuningReason.NEXT_STEP_DIVERGES;
            notes.add((next.resonant() ? TuningReason.NEXT_STEP_RESONATES : failure).of(next.sampler()));
        }
        return notes;
    }

    /** Refuses to tune a burn-in that takes no step. */
    static void requireDistance(double steps) {
        if (steps == 0) throw new NoDistance();
    }

    static final class NoDistance extends InputException {
        private static final long serialVersionUID = 1L;

        NoDistance() {
            super(
                    "the start is within the tolerance already, so no setting needs any burn-in; give a farther start or a smaller tolerance");
        }
    }
}
