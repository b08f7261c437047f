package org.mixrate.cli.server;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Names;
import org.mixrate.io.GraphFile;
import org.mixrate.io.SquareMatrix;
import org.mixrate.math.Vectors;

/** Reads what a client sends in place of a file. */
final class HeldValues {
    /** The key that marks such a value. No variable of a Stan program can have this name. */
    static final String KIND = "$kind";

    private HeldValues() {}

    static boolean isFunction(Json value) {
        return List.of("density", "update").contains(value.get(KIND).word());
    }

    /** {@code word} stands for the value on the command line. */
    static Object read(String word, Json value, Connection connection) {
        if (isFunction(value) && !value.name().equals("model"))
            throw new InputException(value.name() + " takes no function; give it as model");
        try {
            return switch (value.get(KIND).word()) {
                case "matrix" -> matrix(value);
                case "graph" -> graph(value);
                case "edges" ->
                    edges(word, value.get("columns"), value.get("labelled").isTrue());
                case "density" -> new ClientModel(value, connection);
                case "update" -> new ClientSweep(value, connection);
                default -> throw value.get(KIND).malformed("matrix, graph, edges, density or update");
            };
        } catch (InputException refusal) {
            throw new InputException(value.name() + ": " + refusal.getMessage());
        }
    }

    private static SquareMatrix matrix(Json value) {
        List<String> shape = value.get("shape").words();
        if (shape.size() != 2 || !shape.get(0).equals(shape.get(1)))
            throw new InputException(
                    "it must be a square matrix, and has the shape (" + String.join(", ", shape) + ")");
        int size = value.get("shape").items().get(0).whole(2, GraphBuilder.MOST_EDGES);
        List<String> rows = value.get("rowNames").words();
        List<String> columns = value.get("columnNames").words();
        if (!rows.isEmpty() && !columns.isEmpty() && !rows.equals(columns))
            throw new InputException("its rows are named " + Names.list(rows) + " and its columns "
                    + Names.list(columns) + "; give both the same names, in the same order");
        List<String> names = rows.isEmpty() ? columns : rows;
        boolean labelled = !names.isEmpty();
        if (!labelled) {
            int first = (int) value.get("first").number(1);
            names = IntStream.range(first, first + size)
                    .mapToObj(Integer::toString)
                    .toList();
        }
        if (names.size() != size) throw value.malformed("given a name for each row");
        return new SquareMatrix(entries(value, size).summed(size), names, labelled);
    }

    private static GraphFile graph(Json value) {
        List<String> nodes = value.get("nodes").words();
        Optional<Boolean> arrows = Optional.of(value.get("directed"))
                .filter(given -> !given.isAbsent())
                .map(Json::isTrue);
        return GraphFile.ofEdges(
                nodes,
                entries(value, nodes.size()),
                arrows,
                value.get("multigraph").isTrue());
    }

    private static Entries entries(Json value, int size) {
        int[] rows = Packed.places(value.get("rows"), size);
        int[] columns = Packed.places(value.get("columns"), size);
        if (columns.length != rows.length) throw value.get("columns").malformed("as many as the rows");
        double[] values = value.get("values").isAbsent()
                ? Vectors.filled(rows.length, Double.NaN)
                : Packed.read(value.get("values"), rows.length);
        Entries entries = new Entries(true);
        for (int k = 0; k < values.length; k++) entries.add(rows[k], columns[k], values[k]);
        return entries;
    }

    /** A table is read as the CSV file that it would make, so that its columns mean what they do there. */
    private static GraphFile edges(String name, Json table, boolean labelled) {
        List<List<Json>> columns = table.members().stream().map(Json::items).toList();
        if (columns.size() < 2) throw new InputException("a table of edges needs a column for each of their two ends");
        if (columns.stream().map(List::size).distinct().count() > 1) throw table.malformed("of one length");
        StringWriter text = new StringWriter();
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.ALWAYS).build(text)) {
            csv.writeRecord(table.members().stream().map(Json::name).toList());
            for (int row = 0; row < columns.get(0).size(); row++) {
                List<String> cells = new ArrayList<>();
                for (List<Json> column : columns)
                    cells.add(column.get(row).isAbsent() ? "" : column.get(row).word());
                csv.writeRecord(cells);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return GraphFile.ofTable(name, text.toString(), labelled);
    }
}
