package org.mixrate.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.mixrate.result.Sample;
import tools.jackson.core.io.NumberOutput;

/** The columns of a Stan CSV file. As in CmdStan, a sampler has only those that mean something for it. */
final class StanColumns {
    /** {@code cell} gives the text for a draw. */
    record Column(String name, IntFunction<String> cell) {}

    private StanColumns() {}

    static List<Column> of(Sample sample) {
        Sample.Draws draws = sample.draws();
        List<Column> columns = new ArrayList<>();
        // Readers find the header by this name, so it stays where there is no density.
        columns.add(new Column("lp__", draw -> number(draws.hasDensity() ? draws.logDensity(draw) : Double.NaN)));
        if (draws.hasDensity()) columns.add(new Column("accept_stat__", draw -> number(draws.acceptance(draw))));
        if (draws.isHamiltonian()) {
            IntFunction<Sample.Trajectory> path = draw -> draws.trajectory(draw).orElseThrow();
            columns.add(new Column("stepsize__", draw -> number(path.apply(draw).step())));
            // Static HMC builds no tree, but without this column CmdStanPy counts no divergences.
            columns.add(new Column(
                    "treedepth__", draw -> Integer.toString(path.apply(draw).treeDepth())));
            columns.add(new Column(
                    "n_leapfrog__", draw -> Integer.toString(path.apply(draw).leapfrogs())));
            columns.add(new Column("divergent__", draw -> path.apply(draw).divergent() ? "1" : "0"));
            columns.add(new Column("energy__", draw -> number(path.apply(draw).energy())));
        }
        columns.addAll(outputs(sample));
        return columns;
    }

    /** Readers take the first index to run fastest, whatever the names say. A written state's arrays do not. */
    private static List<Column> outputs(Sample sample) {
        Map<String, List<Column>> variables = new LinkedHashMap<>();
        for (int k = 0; k < sample.summary().size(); k++) {
            int output = k;
            String name = sample.summary().get(k).name().replace("]", "").replaceAll("[\\[,] *", ".");
            variables
                    .computeIfAbsent(name.split("\\.", 2)[0], variable -> new ArrayList<>())
                    .add(new Column(name, draw -> number(sample.draws().value(draw, output))));
        }
        Comparator<Column> columnMajor = Comparator.comparing(StanColumns::indicesFromLast, Arrays::compare);
        return variables.values().stream()
                .flatMap(elements -> elements.stream().sorted(columnMajor))
                .toList();
    }

    private static int[] indicesFromLast(Column column) {
        String[] parts = column.name().split("\\.", -1);
        int[] indices = new int[parts.length - 1];
        Arrays.setAll(indices, i -> Integer.parseInt(parts[indices.length - i]));
        return indices;
    }

    /** The shortest text that reads back as the same number; what is not finite, as CmdStan spells it. */
    static String number(double value) {
        if (Double.isFinite(value)) return NumberOutput.toString(value, true);
        return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
}
