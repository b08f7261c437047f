package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.reason.TuningReason;
import org.mixrate.result.SamplerChoice;
import org.mixrate.result.Tuning;

/** Settles on one member of a sampler family, so that a question about it can be answered. */
public final class Choosing {
    private static final Objective BURNIN = new Objective.Burnin(Start.DEFAULT, Tolerance.DEFAULT);

    private Choosing() {}

    /** By the objective; if no setting has that figure, by the burn-in; and failing that, by the acceptance rule. */
    public static SamplerChoice of(
            SamplerFamily family,
            Objective asked,
            Function<Objective, Tuning> tune,
            Supplier<Optional<Sampler>> byAcceptance) {
        Sampler any = family.with(family.step().orElse(1), family.leapfrogs().orElse(1));
        List<Objective> objectives = new ArrayList<>();
        // Only the burn-in counts a sampler's bias, and the others would choose a step that samples another law.
        if (any.adjusted() || asked instanceof Objective.Burnin) objectives.add(asked);
        if (!asked.equals(BURNIN)) objectives.add(BURNIN);
        Object whyNone = "";
        for (Objective objective : objectives) {
            Tuning tuning;
            try {
                tuning = tune.apply(objective);
            } catch (Cautions.NoDistance nothingToTune) {
                whyNone = String.valueOf(nothingToTune.getMessage());
                continue;
            }
            if (tuning.partial()) {
                Sampler sofar = tuning.best().map(Tuning.Setting::sampler).orElse(any);
                return new SamplerChoice(sofar, Optional.empty(), TuningReason.CHOICE_INTERRUPTED.of(sofar));
            }
            if (tuning.best().isPresent()) {
                Sampler best = tuning.best().get().sampler();
                TuningReason cause = objective.equals(asked)
                        ? TuningReason.CHOSEN_FOR_QUESTION
                        : any.adjusted() ? TuningReason.CHOSEN_FOR_BURNIN : TuningReason.CHOSEN_FOR_BIAS;
                return new SamplerChoice(best, Optional.of(objective), cause.of(best, purpose(objective)));
            }
            whyNone = tuning.cause();
        }
        Optional<Sampler> usual = family.step().isPresent() ? Optional.empty() : byAcceptance.get();
        if (usual.isEmpty()) {
            throw new InputException(
                    family.kind() + " could not be tuned, because " + whyNone + "; give its settings, as in " + any);
        }
        return new SamplerChoice(
                usual.get(), Optional.empty(), TuningReason.CHOSEN_BY_ACCEPTANCE.of(usual.get(), whyNone));
    }

    private static String purpose(Objective objective) {
        if (objective instanceof Objective.Rate) return "rate";
        return objective instanceof Objective.Burnin ? "burn-in" : "run length";
    }
}
