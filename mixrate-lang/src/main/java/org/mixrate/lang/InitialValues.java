package org.mixrate.lang;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.lang.data.DataFile;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** Makes a start from Stan's initial values. */
final class InitialValues {
    /** Values whose bounds depend on a random parameter are refused if they fit none of so many draws of it. */
    private static final int TRIALS = 100;

    private static final int MOST_LISTED = 10;

    private InitialValues() {}

    static Start of(Model model, DataFile file) {
        if (!(model instanceof StanModel read)) throw new InputException("initial values in JSON need a Stan program");
        requireNamed(model.coordinates(), file);
        StanProgram inverse = read.program.inverse(file);
        int random = inverse.recording(0).coordinates().size();
        Random uniform = new Random(0);
        double[][] trials = Stream.generate(() -> uniform.doubles(TRIALS, -2, 2).toArray())
                .limit(random)
                .toArray(double[][]::new);
        double[][] x = inverse.outputsAt(trials, random == 0 ? 1 : TRIALS);
        double[] first = Lanes.column(x, 0);
        if (Stream.of(Matrices.transpose(x)).noneMatch(Matrices::isFinite)) {
            Optional<String> fault = inverse.fault(inverse.outputs, Lanes.column(trials, 0));
            int k = IntStream.range(0, first.length)
                    .filter(j -> !Double.isFinite(first[j]))
                    .findFirst()
                    .orElseThrow();
            throw new InputException(file.name() + " gives no start, because "
                    + fault.orElse(model.labels().get(k) + " is not finite there")
                    + "; give finite values that lie strictly inside their bounds"
                    + (random == 0 ? "" : ", and give any parameter on which those depend"));
        }
        if (random == 0) return Start.at(DoubleList.boxed(first));
        return new Start.Partial(
                file.name() + " with Stan's random starts for the rest",
                draws -> inverse.outputsAt(draws, draws[0].length));
    }

    /** The state of an update is not transformed, so the values are its coordinates. */
    static Start of(Sweep sweep, DataFile file) {
        requireNamed(sweep.coordinates(), file);
        Map<String, List<Integer>> places = IntStream.range(0, sweep.dimension())
                .boxed()
                .collect(Collectors.groupingBy(k -> variable(sweep.coordinates().get(k))));
        NavigableMap<Integer, Double> given = new TreeMap<>();
        file.variables().forEach((name, datum) -> {
            List<Integer> own = places.get(name);
            if (own == null) return;
            // The indices of a client's update start at 0.
            List<Integer> first = indices(sweep.coordinates().get(own.get(0)));
            List<Integer> last = indices(sweep.coordinates().get(own.get(own.size() - 1)));
            List<Integer> sizes = IntStream.range(0, last.size())
                    .mapToObj(d -> last.get(d) - first.get(d) + 1)
                    .toList();
            double[] values = datum.numbers();
            if (datum.flaw() != null || !datum.dims().equals(sizes) || !Matrices.isFinite(values)) {
                throw new InputException(file.name() + " gives no start, because " + name + " must be "
                        + (sizes.isEmpty() ? "one finite number" : "finite numbers with the sizes " + sizes));
            }
            for (int k : own) {
                List<Integer> indices = indices(sweep.coordinates().get(k));
                int position = 0;
                for (int d = 0; d < sizes.size(); d++)
                    position = position * sizes.get(d) + indices.get(d) - first.get(d);
                given.put(k, values[position]);
            }
        });
        if (given.size() == sweep.dimension()) return Start.at(List.copyOf(given.values()));
        return new Start.Partial(file.name() + " with Stan's random starts for the rest", draws -> {
            double[][] x = draws.clone();
            given.forEach((k, value) -> x[k] = Vectors.filled(draws[k].length, value));
            return x;
        });
    }

    private static void requireNamed(List<String> coordinates, DataFile file) {
        List<String> names =
                coordinates.stream().map(InitialValues::variable).distinct().toList();
        if (names.stream().noneMatch(file.variables()::containsKey)) {
            throw new InputException(file.name() + " names no parameter; give a value to one of "
                    + String.join(", ", names.subList(0, Math.min(MOST_LISTED, names.size()))));
        }
    }

    private static List<Integer> indices(String coordinate) {
        return Stream.of(coordinate.split("[\\[,\\]]"))
                .skip(1)
                .map(Integer::valueOf)
                .toList();
    }

    private static String variable(String coordinate) {
        return coordinate.replaceFirst("\\[.*", "");
    }
}
