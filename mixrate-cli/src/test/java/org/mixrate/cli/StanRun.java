package org.mixrate.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A run of sample with --output, and the lines of each chain's file. */
record StanRun(JsonNode answer, String notes, List<List<String>> files) {
    static StanRun of(Path folder, String flags) throws IOException {
        Run run = Run.answered(line(folder, flags));
        return read(folder, run.out(), run.err());
    }

    static String line(Path folder, String flags) {
        return "sample --json --output " + folder.resolve("draws.csv") + " " + flags;
    }

    static StanRun read(Path folder, String json, String notes) throws IOException {
        JsonNode answer = JsonMapper.builder().build().readTree(json);
        List<List<String>> files = new ArrayList<>();
        for (int chain = 1; chain <= answer.get("chains").asInt(); chain++)
            files.add(Files.readAllLines(folder.resolve("draws_" + chain + ".csv")));
        return new StanRun(answer, notes, files);
    }

    /** The header and the rows. */
    static List<String> table(List<String> file) {
        return file.stream().filter(line -> !line.startsWith("#")).toList();
    }

    String header() {
        return table(files.get(0)).get(0);
    }

    /** Of all the chains, one after another. */
    double[] column(String name) {
        int place = List.of(header().split(",", -1)).indexOf(name);
        return files.stream()
                .flatMap(file -> table(file).stream().skip(1))
                .map(row -> row.split(",", -1)[place])
                .mapToDouble(cell -> cell.equals("nan") ? Double.NaN : Double.parseDouble(cell))
                .toArray();
    }
}
