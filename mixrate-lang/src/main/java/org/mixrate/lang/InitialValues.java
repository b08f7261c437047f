package org.mixrate.lang;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Start;
import org.mixrate.lang.data.DataFile;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/** Makes a start from Stan's initial values. */
final class InitialValues {
    /** Values whose bounds depend on a random parameter are refused if they fit none of so many draws of it. */
    private static final int TRIALS = 100;

    private static final int MOST_LISTED = 10;

    private InitialValues() {}

    static Start of(Model model, DataFile file) {
        if (!(model instanceof StanModel read)) throw new InputException("initial values in JSON need a Stan program");
        List<String> names = model.coordinates().stream()
                .map(InitialValues::variable)
                .distinct()
                .toList();
        if (names.stream().noneMatch(file.variables()::containsKey)) {
            throw new InputException(file.name() + " names no parameter; give a value to one of "
                    + String.join(", ", names.subList(0, Math.min(MOST_LISTED, names.size()))));
        }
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

    private static String variable(String coordinate) {
        return coordinate.replaceFirst("\\[.*", "");
    }
}
