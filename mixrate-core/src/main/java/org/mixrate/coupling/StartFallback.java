package org.mixrate.coupling;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;

/**
 * Caches a result that is made from Stan's starts or, only where those fail, from a start that the caller gives. The
 * result does not depend on what was asked before. Safe to share.
 */
final class StartFallback<T> {
    private final Predicate<T> failed;
    private final Map<Start, T> made = new HashMap<>();
    private @Nullable T latest;

    /** {@code failed} tells a result that another start may improve. An {@link InputException} counts as one too. */
    StartFallback(Predicate<T> failed) {
        this.failed = failed;
    }

    synchronized T get(Start start, Function<Start, T> maker) {
        boolean given = !start.equals(Start.DEFAULT);
        T result = made.get(start);
        if (result == null) {
            try {
                result = made.computeIfAbsent(Start.DEFAULT, maker);
            } catch (InputException noStart) {
                if (!given) throw noStart;
            }
            if (result == null || (given && failed.test(result))) result = made.computeIfAbsent(start, maker);
        }
        latest = result;
        return result;
    }

    /** What the last answer used. */
    synchronized Optional<T> latest() {
        return Optional.ofNullable(latest);
    }
}
