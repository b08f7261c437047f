package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.mixrate.coupling.walk.Trace;
import org.mixrate.numerics.Numbers;
import org.mixrate.numerics.Statistics;

/**
 * Draws from the law that a chain is meant to reach.
 *
 * @param doubt why they cannot be trusted, as a clause that can follow "because"
 * @param settling the steps that the chain under study took to make them agree; 0 if another sampler drew them
 */
public record Reference(
        Trace draws, Moments moments, Optional<String> doubt, Optional<Tail> tail, int settling, List<String> notes) {
    /** Why the law has no moment of this order, if its tail shows that. */
    public Optional<String> lacksMoment(int order) {
        return tail.filter(heavy -> heavy.index() < order + Tail.MARGIN)
                .map(heavy -> heavy + ", so that it has no " + (order == 1 ? "mean" : "standard deviation"));
    }

    /** The coordinates in which a point is farthest from the mean, such as "tau = -4.2 and mu = 11". */
    public static String describe(List<String> names, Moments moments, double[] x) {
        double[] nearness = new double[x.length];
        Arrays.setAll(nearness, k -> -Math.abs(x[k] - moments.mean[k]) / moments.sd[k]);
        int[] order = Statistics.order(nearness);
        StringJoiner text = new StringJoiner(" and ");
        for (int j = 0; j < Math.min(2, x.length); j++)
            text.add(names.get(order[j]) + " = " + Numbers.text(x[order[j]], 3));
        return text.toString();
    }
}
