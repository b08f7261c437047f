package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Readout;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/** The generated quantities that a sample holds, and its notes on them. */
final class GeneratedDraws {

    /** The random values that get a search of their own for missing moments. It is a matter of cost. */
    private static final int MOST_REPRESENTATIVES = 32;

    /** A failure is looked for at so many of the pilot's draws. */
    private static final int TRIED = 256;

    final Readout readout;
    private final GeneratedQuantities all;
    private final GeneratedQuantities kept;
    private final int first;

    GeneratedDraws(SpaceKernel kernel, int draws) {
        all = kernel.generated();
        first = kernel.outputs().size();
        kept = all.within(DrawTable.mostOutputs(draws) - first);
        readout = new Readout(kernel, kept);
    }

    /** Some of the random values: first the most outlying of each variable, then the second most, and so on. */
    List<String> representatives(Sample.Draws draws) {
        List<String> names = kept.names();
        int[] random = IntStream.range(0, names.size())
                .filter(j -> kept.isRandom(names.get(j)))
                .toArray();
        Map<String, Integer> taken = new HashMap<>();
        Map<String, Integer> ranks = new LinkedHashMap<>();
        for (int j : Statistics.order(Vectors.of(random.length, k -> -reach(draws, first + random[k])))) {
            String name = names.get(random[j]);
            ranks.put(name, taken.merge(GeneratedQuantities.variable(name), 1, Integer::sum));
        }
        return ranks.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(MOST_REPRESENTATIVES)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The farthest draw's distance from the mean, over the mean distance; 0 if that is no number. */
    private static double reach(Sample.Draws draws, int output) {
        double[] values = Vectors.of(draws.count(), draw -> draws.value(draw, output));
        double mean = Statistics.mean(values);
        double[] distances = Vectors.map(values, value -> Math.abs(value - mean));
        double reach = Vectors.largest(distances) / Statistics.mean(distances);
        return reach > 0 ? reach : 0;
    }

    List<Reason> notes(List<Sample.Summary> summary, Reference reference, Budget budget) {
        List<Reason> notes = new ArrayList<>(all.note().stream().toList());
        Set<String> shown = Set.copyOf(kept.names());
        List<String> dropped = all.names().stream()
                .filter(name -> !shown.contains(name))
                .map(GeneratedQuantities::variable)
                .distinct()
                .toList();
        if (!dropped.isEmpty()) notes.add(DrawsReason.GENERATED_TOO_MANY.of(dropped));
        summary.stream()
                .skip(first)
                .filter(row -> !Double.isFinite(row.mean()))
                .findFirst()
                .ifPresent(row -> notes.add(fault(reference.draws(), budget.seed())
                        .map(DrawsReason.GENERATED_FAILED::of)
                        .orElseGet(() -> DrawsReason.GENERATED_NOT_FINITE.of(row.name()))));
        return notes;
    }

    private Optional<String> fault(Snapshots draws, long seed) {
        int count = Math.min(TRIED, draws.draws());
        double[][] x = draws.pick(count);
        return IntStream.range(0, count)
                .mapToObj(i -> kept.inputs(1, Lanes.single(Lanes.column(x, i)), lane -> Streams.key(seed, i)))
                .map(inputs -> kept.fault(Lanes.column(inputs, 0)))
                .filter(Optional::isPresent)
                .findFirst()
                .orElse(Optional.empty());
    }
}
