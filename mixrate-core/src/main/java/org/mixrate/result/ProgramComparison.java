package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.mixrate.chain.Model;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.Reason;

/** Two programs for one posterior, such as its centred and its non-centred form, with their checks under one setting. */
public record ProgramComparison(Model first, RunCheck firstCheck, Model second, RunCheck secondCheck)
        implements Simulated, Explained {

    /** Effective sizes from few runs, and counts of operations, can be off by about this factor. */
    private static final double CLEAR = 1.25;

    /** The one that needs less work for an effective draw in a sound run; empty if neither is shown to. */
    public Optional<Model> cheaper() {
        if (isUsable(firstCheck) != isUsable(secondCheck)) {
            boolean decided = (isUsable(firstCheck) ? secondCheck : firstCheck).verdict() == RunCheck.Soundness.UNSOUND
                    && !partial();
            return decided ? Optional.of(isUsable(firstCheck) ? first : second) : Optional.empty();
        }
        double ratio = workRatio();
        return isUsable(firstCheck) && Math.max(ratio, 1 / ratio) > CLEAR
                ? Optional.of(ratio < 1 ? first : second)
                : Optional.empty();
    }

    @Override
    public Reason cause() {
        if (!isUsable(firstCheck) || !isUsable(secondCheck)) {
            RunCheck worse = isUsable(firstCheck) ? secondCheck : firstCheck;
            return CheckReason.PROGRAM_WITHOUT_SOUND_RUN.of(
                    (isUsable(firstCheck) ? second : first).toString(), worse.cause());
        }
        double factor = Math.max(workRatio(), 1 / workRatio());
        return (factor > CLEAR ? CheckReason.PROGRAM_CHEAPER : CheckReason.PROGRAMS_CLOSE).of(factor);
    }

    private static boolean isUsable(RunCheck check) {
        return !Double.isNaN(check.gradientsPerEffectiveDraw());
    }

    /** A gradient of one program can take more arithmetic than one of the other. */
    private double workRatio() {
        return firstCheck.gradientsPerEffectiveDraw()
                * (double) first.cost()
                / (secondCheck.gradientsPerEffectiveDraw() * (double) second.cost());
    }

    @Override
    public boolean partial() {
        return firstCheck.partial() || secondCheck.partial();
    }

    @Override
    public List<Reason> caveats() {
        return Stream.concat(firstCheck.caveats().stream(), secondCheck.caveats().stream())
                .distinct()
                .toList();
    }
}
