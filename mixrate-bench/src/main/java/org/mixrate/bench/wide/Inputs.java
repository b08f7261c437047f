package org.mixrate.bench.wide;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/** Writes the files that the workloads read, each from the same seed. */
record Inputs(Path folder) {
    private static final int COMMUNITY = 25;

    Path program(String name) {
        try {
            return write(name, IOUtils.resourceToString("/org/mixrate/bench/wide/" + name, StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Normal observations about 1, counted by both N and J. */
    Path sample(int count) {
        Random random = new Random(1);
        String y = list(count, i -> 1 + random.nextGaussian());
        return write("sample-" + count + ".json", "{\"N\": " + count + ", \"J\": " + count + ", \"y\": " + y + "}");
    }

    /** Correlated predictors. */
    Path regression(int count, int predictors) {
        Random random = new Random(1);
        double[][] x = new double[count][predictors];
        for (double[] row : x) {
            double common = random.nextGaussian();
            Arrays.setAll(row, k -> common + random.nextGaussian());
        }
        return write(
                "regression-" + count + ".json",
                "{\"N\": " + count + ", \"K\": " + predictors + ", \"X\": " + Arrays.deepToString(x) + ", \"y\": "
                        + list(count, i -> 1 + x[i][0] - x[i][1] / 2 + 2 * random.nextGaussian()) + "}");
    }

    /** Poisson counts with an effect for each group and a common trend. */
    Path groups(int groups, int each) {
        Random random = new Random(1);
        double[] effects = DoubleStream.generate(() -> 1 + 0.5 * random.nextGaussian())
                .limit(groups)
                .toArray();
        int count = groups * each;
        double[] t = random.doubles(count, -1, 1).toArray();
        return write(
                "groups-" + groups + ".json",
                "{\"N\": " + count + ", \"J\": " + groups + ", \"group\": " + list(count, i -> 1 + i / each)
                        + ", \"t\": "
                        + Arrays.toString(t) + ", \"count\": "
                        + list(count, i -> poisson(Math.exp(effects[i / each] + 0.3 * t[i]), random)) + "}");
    }

    private static int poisson(double mean, Random random) {
        int count = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) count++;
        return count;
    }

    /** A queue with a weak drift, which takes about states² steps to mix. */
    Path queue(int states) {
        double[][] rows = new double[states][states];
        for (int x = 0; x < states; x++) {
            rows[x][Math.min(states - 1, x + 1)] += 0.3 - 0.5 / states;
            rows[x][Math.max(0, x - 1)] += 0.3;
            rows[x][x] += 0.4 + 0.5 / states;
        }
        return matrix("queue", rows);
    }

    /** Every move is possible, and none is reversible. */
    Path dense(int states) {
        Random random = new Random(1);
        double[][] rows = new double[states][];
        for (int x = 0; x < states; x++) {
            double[] weights =
                    DoubleStream.generate(random::nextExponential).limit(states).toArray();
            weights[x] += states;
            double total = Arrays.stream(weights).sum();
            rows[x] = Arrays.stream(weights).map(weight -> weight / total).toArray();
        }
        return matrix("dense", rows);
    }

    private Path matrix(String name, double[][] rows) {
        StringJoiner text = new StringJoiner("\n");
        for (double[] row : rows) text.add(Arrays.toString(row).replaceAll("[\\[\\] ]", ""));
        return write(name + "-" + rows.length + ".csv", text.toString());
    }

    /** Each node has four edges into its community, and one in five has another to anywhere. */
    Path communities(int nodes, boolean weighted) {
        Random random = new Random(1);
        Map<List<Integer>, Double> edges = new LinkedHashMap<>();
        for (int x = 0; x < nodes; x++) {
            int first = x - x % COMMUNITY;
            link(edges, x, (x + 1) % nodes, 1);
            for (int i = 0; i < 3; i++) link(edges, x, first + random.nextInt(COMMUNITY), 1 + random.nextInt(9));
            if (x % 5 == 0) link(edges, x, random.nextInt(nodes), 1);
        }
        return edgeList((weighted ? "affinities-" : "communities-") + nodes, edges, weighted);
    }

    /** A grid of roads of uneven length, with some diagonals. */
    Path roads(int nodes) {
        Random random = new Random(1);
        int side = (int) Math.sqrt(nodes);
        Map<List<Integer>, Double> edges = new LinkedHashMap<>();
        for (int x = 0; x < side * side; x++) {
            boolean east = x % side < side - 1;
            boolean south = x / side < side - 1;
            if (east) link(edges, x, x + 1, 0.5 + random.nextDouble());
            if (south) link(edges, x, x + side, 0.5 + random.nextDouble());
            if (east && south && random.nextInt(4) == 0) link(edges, x, x + side + 1, 1 + random.nextDouble());
        }
        return edgeList("roads-" + nodes, edges, true);
    }

    private static void link(Map<List<Integer>, Double> edges, int x, int y, double weight) {
        if (x != y) edges.putIfAbsent(List.of(Math.min(x, y), Math.max(x, y)), weight);
    }

    private Path edgeList(String name, Map<List<Integer>, Double> edges, boolean weighted) {
        StringJoiner text = new StringJoiner("\n");
        edges.forEach((ends, weight) -> text.add(ends.get(0) + " " + ends.get(1) + (weighted ? " " + weight : "")));
        return write(name + ".txt", text.toString());
    }

    private static String list(int count, IntFunction<Number> entry) {
        return IntStream.range(0, count).mapToObj(entry).toList().toString();
    }

    private Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
