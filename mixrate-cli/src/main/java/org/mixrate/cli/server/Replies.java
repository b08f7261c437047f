package org.mixrate.cli.server;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.mixrate.cli.output.Answer;
import org.mixrate.cli.view.JsonView;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.TextView;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Vectors;
import org.mixrate.result.Sample;
import tools.jackson.core.JsonGenerator;

/** The result of a request to run a command. Tables go by columns, which is many times quicker to read than by rows. */
final class Replies {
    private Replies() {}

    static Object of(Answer answer, boolean kept) throws IOException {
        Report report = answer.report().from(answer.provenance());
        Map<String, Object> reply = new LinkedHashMap<>();
        reply.put("answer", (Json.Streamed) json -> JsonView.write(report, json, Replies::writeTable));
        reply.put("table", (Json.Streamed) json -> writeTable(report.table(), json));
        reply.put("kept", kept);
        reply.put("text", text(report, answer.notes()));
        if (report.result() instanceof Sample sample) reply.put("draws", draws(sample));
        return reply;
    }

    private static String text(Report report, List<String> notes) throws IOException {
        StringWriter text = new StringWriter();
        TextView view = new TextView();
        view.write(report, text);
        for (String aside : view.asides(report.result())) text.write(aside + "\n");
        for (String note : notes) text.write("Note: " + note + "\n");
        return text.toString();
    }

    private static void writeTable(Table<?> table, JsonGenerator json) {
        Map<String, Object> columns = new LinkedHashMap<>();
        for (int column = 0; column < table.width(); column++) columns.put(table.key(column), column(table, column));
        Json.write(Map.of("$columns", columns), json);
    }

    private static Object column(Table<?> table, int column) {
        double[] numbers = new double[table.height()];
        boolean whole = true;
        for (int row = 0; row < numbers.length; row++) {
            Value.Scalar cell = table.cell(row, column);
            if (cell instanceof Value.Count count) {
                numbers[row] = (double) count.value();
            } else if (cell instanceof Value.Figure figure) {
                numbers[row] = Double.isFinite(figure.value()) ? figure.value() : Double.NaN;
                whole = false;
            } else {
                return factor(table, column);
            }
        }
        return Map.of("numbers", Packed.of(numbers), "whole", whole);
    }

    /** Each different cell once, and for each row its place among those. */
    private static Object factor(Table<?> table, int column) {
        Map<Object, Integer> places = new HashMap<>();
        List<Value.Scalar> levels = new ArrayList<>();
        int[] codes = new int[table.height()];
        for (int row = 0; row < codes.length; row++) {
            Value.Scalar cell = table.cell(row, column);
            Object key = cell.isText() ? cell.text() : cell;
            Integer place = places.get(key);
            if (place == null) {
                place = levels.size();
                places.put(key, place);
                levels.add(cell);
            }
            codes[row] = place;
        }
        Json.Streamed written = json -> {
            json.writeStartArray();
            for (Value.Scalar level : levels) JsonView.write(level, json);
            json.writeEndArray();
        };
        boolean names = levels.stream().allMatch(Value.Name.class::isInstance);
        return Map.of("levels", written, "codes", Packed.of(codes), "names", names);
    }

    /** The sampler's figures have the names that they have in CmdStan's files. */
    private static Object draws(Sample sample) {
        Sample.Draws draws = sample.draws();
        Map<String, Object> values = new LinkedHashMap<>();
        for (int k : Table.indices(sample.summary().size()))
            values.put(sample.summary().get(k).name(), series(draws, draw -> draws.value(draw, k)));
        Map<String, Object> sampler = new LinkedHashMap<>();
        if (draws.hasDensity()) {
            sampler.put("lp__", series(draws, draws::logDensity));
            sampler.put("accept_stat__", series(draws, draws::acceptance));
        }
        if (draws.isHamiltonian()) {
            IntFunction<Sample.Trajectory> path = draw -> draws.trajectory(draw).orElseThrow();
            sampler.put("stepsize__", series(draws, draw -> path.apply(draw).step()));
            sampler.put("treedepth__", series(draws, draw -> path.apply(draw).treeDepth()));
            sampler.put("n_leapfrog__", series(draws, draw -> path.apply(draw).leapfrogs()));
            sampler.put("divergent__", series(draws, draw -> path.apply(draw).divergent() ? 1 : 0));
            sampler.put("energy__", series(draws, draw -> path.apply(draw).energy()));
        }
        List<Integer> lengths = Table.indices(draws.chains()).stream()
                .map(chain -> draws.first(chain + 1) - draws.first(chain))
                .toList();
        return Map.of("lengths", lengths, "values", values, "sampler", sampler);
    }

    private static Json.Streamed series(Sample.Draws draws, IntToDoubleFunction value) {
        return json -> Packed.of(Vectors.of(draws.count(), value)).writeTo(json);
    }
}
