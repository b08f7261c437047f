package org.mixrate.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.mixrate.chain.FinishedChain;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.finite.Names;
import org.mixrate.math.Matrices;

/** Reads the CSV file that CmdStan writes for one chain of NUTS. */
public final class RunFile {
    /** In characters. Generated quantities make long rows. */
    private static final int LONGEST_LINE = 100_000_000;

    private static final List<String> SAMPLER = List.of(
            FinishedChain.LOG_DENSITY,
            FinishedChain.STEP,
            FinishedChain.DEPTH,
            FinishedChain.LEAPFROGS,
            FinishedChain.DIVERGENT);

    private RunFile() {}

    /** The draws after warm-up of this model's outputs, and of the generated quantities that a check examines. Other columns are passed over. */
    public static FinishedChain read(Path file, Model model) {
        return InputFile.read(file, source -> {
            RunHeader header = new RunHeader();
            try (Lines lines = new Lines(source, LONGEST_LINE, header::read)) {
                Line names = lines.next();
                header.requireNuts();
                if (names == null) throw cutShort("before the names of its columns");
                Map<String, double[]> columns = columns(names, lines, header, model);
                return new FinishedChain(
                        file.toString(),
                        header.settings(),
                        header.thin(),
                        header.metric(model.dimension()),
                        header.digits(),
                        columns);
            }
        });
    }

    private static Map<String, double[]> columns(Line first, Lines lines, RunHeader header, Model model)
            throws IOException {
        List<String> names =
                Stream.of(first.text().split(",", -1)).map(RunFile::bracketed).toList();
        Line row = lines.next();
        if (row == null && !header.closes(first)) throw cutShort("before its first draw");
        List<String> wanted = new ArrayList<>(SAMPLER);
        wanted.addAll(model.outputs());
        model.generated().within(GeneratedQuantities.MOST_CHECKED).names().stream()
                .filter(Set.copyOf(names)::contains)
                .forEach(wanted::add);
        int[] places = places(first, names, wanted, model);
        List<double[]> draws = new ArrayList<>();
        int warmup = header.warmupRows();
        int finite = SAMPLER.size() + model.declared().size();
        long count = 0;
        while (row != null) {
            Line next = lines.next();
            if (next == null && !header.closes(row))
                throw cutShort("at line " + row.number() + ", without the times with which CmdStan closes a run");
            if (count++ >= warmup) draws.add(values(row, names, places, finite));
            row = next;
        }
        long expected = (long) warmup + header.draws();
        if (count != expected) {
            throw new InputException("it has " + count + " rows, and its settings call for " + expected
                    + (count < expected ? ", so it is cut short" : "")
                    + "; give each chain's file as CmdStan wrote it");
        }
        if (draws.isEmpty()) throw new InputException("it has no draws after the warm-up");
        Map<String, double[]> columns = new HashMap<>();
        double[][] byColumn = Matrices.transpose(draws.toArray(new double[0][]));
        for (int j = 0; j < places.length; j++) columns.put(wanted.get(j), byColumn[j]);
        return columns;
    }

    private static InputException cutShort(String where) {
        return new InputException("it is cut short " + where + "; let the run finish, or copy the file again");
    }

    /** CmdStan's {@code L.2.1} is {@code L[2,1]}, and a tuple's {@code t:2.1} is {@code t.2[1]}. */
    private static String bracketed(String column) {
        StringBuilder name = new StringBuilder();
        List<String> indices = new ArrayList<>();
        for (String member : column.strip().replace("\"", "").split(":", -1)) {
            List<String> parts = List.of(member.split("\\.", -1));
            name.append(name.isEmpty() ? "" : ".").append(parts.get(0));
            indices.addAll(parts.subList(1, parts.size()));
        }
        return name + (indices.isEmpty() ? "" : "[" + String.join(",", indices) + "]");
    }

    /** The parameters must come first and in order, since the metric is in that order. */
    private static int[] places(Line first, List<String> names, List<String> wanted, Model model) {
        Map<String, Integer> index = new HashMap<>();
        for (int j = 0; j < names.size(); j++) {
            if (index.put(names.get(j), j) != null)
                throw first.refusal("the column " + Names.quote(names.get(j)) + " comes twice");
        }
        if (!index.keySet().containsAll(SAMPLER))
            throw first.refusal(
                    "the columns must include " + String.join(",", SAMPLER) + "; give the file as CmdStan wrote it");
        List<String> own = names.stream().filter(name -> !name.endsWith("__")).toList();
        List<String> declared = model.declared();
        for (int j = 0; j < Math.min(own.size(), declared.size()); j++) {
            if (!own.get(j).equals(declared.get(j)))
                throw otherModel(
                        "it has " + Names.quote(own.get(j)) + " where the model has the parameter " + declared.get(j));
        }
        int[] places = new int[wanted.size()];
        for (int j = 0; j < places.length; j++) {
            Integer place = index.get(wanted.get(j));
            if (place == null) throw otherModel("it has no column for " + wanted.get(j));
            places[j] = place;
        }
        return places;
    }

    private static InputException otherModel(String sign) {
        return new InputException(
                "it comes from another model or other data: " + sign + "; give the program and the data of that run");
    }

    /** The first so many must be finite. A transformed parameter need not be. */
    private static double[] values(Line row, List<String> names, int[] places, int finite) {
        String[] fields = row.text().split(",", -1);
        if (fields.length != names.size())
            throw row.refusal("it has " + fields.length + " values for " + names.size() + " columns");
        double[] values = new double[places.length];
        for (int j = 0; j < values.length; j++) {
            String field = fields[places[j]].strip();
            values[j] = Numerals.valueOf(field);
            if (Double.isFinite(values[j])) continue;
            if (j < finite || !field.toLowerCase(Locale.ROOT).matches("[+-]?(inf|nan)"))
                throw row.refusal(names.get(places[j]) + " is " + Names.quote(field) + ", which is no finite number");
        }
        return values;
    }
}
