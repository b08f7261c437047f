package org.mixrate.lang.tape;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;

/**
 * Logic on signed distances, as in the search for test data (Korel 1990). A condition is a term that is positive exactly
 * where it holds, and elsewhere is minus the amount by which it fails.
 */
final class Distances {
    /** The distance of a condition that nothing can change. */
    private static final double CERTAIN = 1e300;

    final int always;

    private final Terms terms;
    private final Map<Integer, Integer> opposites = new HashMap<>();
    private final Map<List<Integer>, Integer> conjunctions = new HashMap<>();

    Distances(Terms terms) {
        this.terms = terms;
        always = terms.add(values -> CERTAIN);
    }

    /** That a comparison of two terms holds. As in Stan, one with a NaN fails. */
    int comparison(Op op, int a, int b) {
        return terms.add(
                values -> {
                    double gap = Math.abs(values[a] - values[b]);
                    double distance = gap < CERTAIN ? Math.max(gap, Double.MIN_NORMAL) : CERTAIN;
                    return Scalars.applyAsStan(op, 0, values[a], values[b]) == 1 ? distance : -distance;
                },
                a,
                b);
    }

    /** That the floor of a term plus a shift is odd. It changes wherever the floor does. */
    int odd(int term, double shift) {
        return terms.add(
                values -> {
                    double value = values[term] + shift;
                    double distance = Math.max(Math.abs(value - Math.rint(value)), Double.MIN_NORMAL);
                    return Math.abs(Math.floor(value) % 2) == 1 ? distance : -distance;
                },
                term);
    }

    int not(int condition) {
        int opposite = opposites.computeIfAbsent(condition, c -> terms.add(values -> -values[condition], condition));
        opposites.put(opposite, condition);
        return opposite;
    }

    /** Where both fail their distances add up, so that progress toward either one counts. */
    int and(int a, int b) {
        if (a == always || a == b || b == not(always)) return b;
        if (b == always || a == not(always)) return a;
        if (a == not(b)) return not(always);
        return conjunctions.computeIfAbsent(
                List.of(a, b),
                pair -> terms.add(
                        values ->
                                values[a] < 0 && values[b] < 0 ? values[a] + values[b] : Math.min(values[a], values[b]),
                        a,
                        b));
    }

    int choice(int condition, int then, int otherwise) {
        return not(and(not(and(condition, then)), not(and(not(condition), otherwise))));
    }
}
