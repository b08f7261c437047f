package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Objective;
import org.mixrate.reason.Reason;

/**
 * The best value of one constant of a written update. Unless the result is partial, the figures of {@code best} and
 * {@code given} come from random numbers that had no part in the choice.
 *
 * @param best missing if no value has a figure, or the constant changes the stationary law
 * @param given the value that the update has as it is written
 * @param tried every value, ascending
 */
public record SweepTuning(
        Objective objective,
        Optional<Value> best,
        Reason cause,
        Optional<Value> given,
        List<Value> tried,
        boolean partial,
        List<Reason> caveats)
        implements Simulated, Explained {

    public SweepTuning {
        tried = List.copyOf(tried);
        caveats = List.copyOf(caveats);
    }

    /** The work at the given value over that at the best; missing unless the simulation tells the two apart. */
    public OptionalDouble gain() {
        if (partial || best.isEmpty() || given.isEmpty() || !best.get().beats(given.get()))
            return OptionalDouble.empty();
        return OptionalDouble.of(
                given.get().work().orElseThrow() / best.get().work().orElseThrow());
    }

    /**
     * One value and how it does.
     *
     * @param figure by the objective: the bulk rate, the burn-in, or the autocorrelation time
     * @param work what the objective minimises, in sweeps that cost as much as one at the given value
     * @param workError half the width of its 95% interval
     */
    public record Value(double value, OptionalDouble figure, OptionalDouble work, OptionalDouble workError) {
        /** Whether it needs less work than another, by more than the error of the two figures. */
        public boolean beats(Value other) {
            return other.work.orElse(Double.NaN) - work.orElse(Double.NaN)
                    > Math.hypot(workError.orElse(0), other.workError.orElse(0));
        }
    }
}
