package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.reason.Reason;

/**
 * The best settings of a sampler per unit of work. A unit is one gradient, or one density for a random walk.
 *
 * @param best missing if no setting has a figure
 * @param cause why the best is what it is, or is missing
 * @param ruleAcceptance the mean acceptance that the usual rule aims at; missing for ULA, and if the step is fixed
 * @param rule the step that meets that rule, for HMC at the best number of leapfrogs
 * @param tried every setting, by leapfrogs and then by step
 */
public record Tuning(
        Objective objective,
        Optional<Setting> best,
        Reason cause,
        OptionalDouble ruleAcceptance,
        Optional<Setting> rule,
        List<Setting> tried,
        Evidence evidence,
        boolean partial,
        List<Reason> caveats)
        implements Result, Explained {

    public Tuning {
        tried = List.copyOf(tried);
        caveats = List.copyOf(caveats);
    }

    /** Whether the next longer step than the best has no figure, so that the best may be merely the last that has one. */
    public boolean isCutOff() {
        return best.filter(chosen -> chosen.sampler().adjusted())
                .flatMap(chosen -> tried.stream()
                        .filter(other -> other.leapfrogs() == chosen.leapfrogs() && other.step() > chosen.step())
                        .findFirst())
                .filter(next -> next.work().isEmpty())
                .isPresent();
    }

    /** The same, with this caveat before its own. */
    public Tuning withCaveat(Reason first) {
        List<Reason> all = Stream.concat(Stream.of(first), caveats.stream()).toList();
        return new Tuning(objective, best, cause, ruleAcceptance, rule, tried, evidence, partial, all);
    }

    /**
     * One setting and how it does.
     *
     * @param leapfrogs 1 for any sampler but HMC
     * @param acceptance its mean under the target
     * @param figure by the objective: the spectral rate (in R^d the bulk rate), the burn-in in steps, or the autocorrelation time
     * @param work what the objective minimises; missing with the figure, as when there is no geometric rate
     * @param workError for a simulated figure, half the width of its 95% interval
     * @param resonant whether HMC's accepted moves leave some direction nearly as it was; such a setting is never the best
     */
    public record Setting(
            Sampler sampler,
            double step,
            int leapfrogs,
            double acceptance,
            OptionalDouble figure,
            OptionalDouble work,
            OptionalDouble workError,
            boolean resonant) {

        /** Whether it needs less work than another setting, by more than the error of the two figures. */
        public boolean beats(Setting other) {
            return other.work.orElse(Double.NaN) - work.orElse(Double.NaN)
                    > Math.hypot(workError.orElse(0), other.workError.orElse(0));
        }
    }
}
