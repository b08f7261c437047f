package org.mixrate.coupling.local;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.numerics.Workers;

/** Runs one simulation at each of some points or pairs. */
final class PointwiseRuns {
    private PointwiseRuns() {}

    /** Each has streams of its own. The answers keep their order, less those that an interruption cut short. */
    static <P, R> List<R> each(
            List<P> places, String noun, Workers workers, Budget budget, BiFunction<P, Budget, R> work) {
        List<Optional<R>> found = new ArrayList<>(Collections.nCopies(places.size(), Optional.empty()));
        workers.together(places.size(), i -> {
            budget.progress().report(noun + " " + (i + 1) + " of " + places.size());
            try {
                found.set(
                        i,
                        Optional.of(work.apply(
                                places.get(i), budget.on(Budget.Part.PROFILE).branch(i))));
            } catch (Budget.Stopped stopped) {
                found.set(i, Optional.empty());
            }
        });
        return found.stream().flatMap(Optional::stream).toList();
    }
}
