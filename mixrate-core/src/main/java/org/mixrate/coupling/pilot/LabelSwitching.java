package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * Recognises chains that differ only in the order of a mixture's components. It names a cause, and decides no figure
 * but how long the pilot run goes on. The thresholds are chosen by judgement.
 */
final class LabelSwitching {
    /** Two points are apart beyond so many standard deviations of one chain, and agree within one. */
    private static final double APART = 3;

    /** With two components that are as likely in either order, half of all pairs of chains are permuted. */
    private static final double SHARE = 0.125;

    private static final int MOST_COMPONENTS = 32;

    /** What may number a component: an index, the digits that end a name, or what follows its last underscore. */
    private static final Pattern NUMBER = Pattern.compile("\\d+|(?<=_)[a-zA-Z]+$");

    /**
     * @param coordinates their labels, such as mu[1] and mu[2]
     * @param isFrozen whether no chain changed its order during the trace
     */
    record Finding(List<String> coordinates, boolean isFrozen) {}

    private LabelSwitching() {}

    /** Among the chains of a trace. */
    static Optional<Finding> in(Snapshots trace, SpaceKernel kernel) {
        for (int[] group : groups(kernel)) {
            double[][] means = means(trace, group, 0, trace.looks);
            double within =
                    Math.sqrt(Statistics.quantile(Vectors.of(trace.chains, chain -> spread(trace, group, chain)), 0.5));
            long permuted = IntStream.range(1, trace.chains)
                    .filter(chain -> arePermuted(means[chain - 1], means[chain], within))
                    .count();
            if (permuted < SHARE * trace.chains) continue;
            double[][] early = means(trace, group, 0, trace.looks / 4);
            double[][] late = means(trace, group, trace.looks - trace.looks / 4, trace.looks);
            boolean frozen =
                    IntStream.range(0, trace.chains).noneMatch(chain -> arePermuted(early[chain], late[chain], within));
            return Optional.of(new Finding(labels(kernel, group), frozen));
        }
        return Optional.empty();
    }

    /** The coordinates in which one of a density's other modes is the mean of the draws in another order. */
    static Optional<List<String>> amongModes(Reference reference, SpaceKernel kernel) {
        TraceMoments moments = reference.moments();
        return groups(kernel).stream()
                .filter(group -> {
                    double sd = Matrices.norm(Vectors.pick(moments.sd, group)) / Math.sqrt(group.length);
                    return reference.peaks().stream()
                            .anyMatch(peak ->
                                    arePermuted(Vectors.pick(moments.mean, group), Vectors.pick(peak.x(), group), sd));
                })
                .findFirst()
                .map(group -> labels(kernel, group));
    }

    private static List<String> labels(SpaceKernel kernel, int[] group) {
        return Arrays.stream(group).mapToObj(kernel.labels()::get).toList();
    }

    /** The real coordinates whose labels differ only in one number. */
    private static List<int[]> groups(SpaceKernel kernel) {
        Map<String, List<Integer>> groups = new LinkedHashMap<>();
        for (int k = 0; k < kernel.dimension(); k++) {
            String label = kernel.labels().get(k);
            for (Matcher number = NUMBER.matcher(label); !kernel.isInteger(k) && number.find(); ) {
                String rest = label.substring(0, number.start()) + "*" + label.substring(number.end());
                groups.computeIfAbsent(rest, any -> new ArrayList<>()).add(k);
            }
        }
        return groups.values().stream()
                .filter(group -> group.size() > 1 && group.size() <= MOST_COMPONENTS)
                .map(group -> group.stream().mapToInt(Integer::intValue).toArray())
                .toList();
    }

    /** As {@code [chain][member]}. */
    private static double[][] means(Snapshots trace, int[] group, int from, int to) {
        return Matrices.transpose(Arrays.stream(group)
                .mapToObj(k -> trace.chainMeans(trace.x[k], from, to))
                .toArray(double[][]::new));
    }

    /** The mean variance of the group's coordinates within one chain. */
    private static double spread(Snapshots trace, int[] group, int chain) {
        return Statistics.mean(Vectors.of(
                group.length,
                j -> Statistics.variance(
                        Vectors.of(trace.looks, look -> trace.x[group[j]][look * trace.chains + chain]))));
    }

    private static boolean arePermuted(double[] a, double[] b, double sd) {
        double unit = sd * Math.sqrt(a.length);
        return distance(a, b) > APART * unit && distance(sorted(a), sorted(b)) < unit;
    }

    private static double[] sorted(double[] values) {
        return Arrays.stream(values).sorted().toArray();
    }

    private static double distance(double[] a, double[] b) {
        return Matrices.norm(Vectors.plus(a, -1, b));
    }
}
