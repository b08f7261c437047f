package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.coupling.moments.StateFunctions;
import org.mixrate.coupling.pilot.HeavyTail;
import org.mixrate.coupling.pilot.Ridge;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.AutocorrelationReason;
import org.mixrate.reason.Reason;

/**
 * Whether a chain's means obey the central limit theorem in a power tail. Out there a sampler moves like a diffusion,
 * and takes r² steps to return from the distance r. If the mass beyond r is r^−α and a function grows like r^q, such
 * returns add ∫ r^(2q + 2 − α − 1) dr to σ², which is finite only for α > 2q + 2.
 */
record CentralLimit(SpaceChain chain, StateFunctions functions, List<String> names) {
    /** It covers the errors of a density's index and of the growth. */
    private static final double MARGIN = 0.1;

    /**
     * Without a density the returns that a run misses cannot be counted. They make a share of σ² that falls like
     * r^(2q + 2 − α) with the distance reached, so this margin leaves 1% for a run that reaches ten standard deviations.
     */
    private static final double DRAWN_MARGIN = 2;

    /** So many of a written update's farthest draws give a direction each. */
    private static final int DIRECTIONS = 2;

    /** By name, the functions whose means may not, each with the reason. */
    Map<String, Reason> failures(Budget budget) {
        if (!chain.hasTarget()) return ofUpdate(budget);
        Map<String, Reason> failures = new LinkedHashMap<>();
        Optional<HeavyTail> tail = chain.reference().tail();
        if (tail.isEmpty() || chain.traits().independent()) return failures;
        for (Ridge ridge : chain.reference().ridges()) {
            if (ridge.power().isEmpty()) continue;
            for (String name :
                    tooFast(ridge.fromEnd(1).x(), ridge.end().x(), tail.get().index() - MARGIN)) {
                failures.putIfAbsent(
                        name,
                        AutocorrelationReason.NO_CLT_IN_POWER_TAIL.of(tail.get().reason(), name));
            }
        }
        return failures;
    }

    private Map<String, Reason> ofUpdate(Budget budget) {
        Map<String, Reason> failures = new LinkedHashMap<>();
        double[][] x = chain.reference().draws().x;
        TraceMoments moments = chain.reference().moments();
        double[] nearness = new double[x[0].length];
        for (int k = 0; k < x.length; k++) {
            for (int i = 0; i < nearness.length; i++)
                nearness[i] -= Math.pow((x[k][i] - moments.mean[k]) / moments.sd[k], 2);
        }
        for (int draw : Arrays.copyOf(Statistics.order(nearness), DIRECTIONS)) {
            ExcursionLengths excursions = new ExcursionLengths(chain, Lanes.column(x, draw), budget.branch(draw));
            OptionalDouble index = excursions.index();
            if (index.isEmpty()) continue;
            double[] far = excursions.point(ExcursionLengths.FARTHER);
            for (String name :
                    tooFast(far, excursions.point(2 * ExcursionLengths.FARTHER), index.getAsDouble() - DRAWN_MARGIN)) {
                failures.putIfAbsent(
                        name,
                        AutocorrelationReason.NO_CLT_WITHOUT_DRIFT.of(chain.describe(far), index.getAsDouble(), name));
            }
        }
        return failures;
    }

    /** The functions that grow too fast for this index, from one point to another twice as far out. */
    private List<String> tooFast(double[] inner, double[] outer, double index) {
        List<String> found = new ArrayList<>();
        double[][] values = functions.valuesAt(Lanes.of(List.of(inner, outer)));
        for (int j = 0; j < values.length; j++) {
            double growth =
                    Math.log(functions.outlying(j, values[j][1]) / functions.outlying(j, values[j][0])) / Math.log(2);
            if (index < 2 * (growth > 0 ? growth : 0) + 2) found.add(names.get(j));
        }
        return found;
    }
}
