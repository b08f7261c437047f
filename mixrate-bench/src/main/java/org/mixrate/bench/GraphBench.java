package org.mixrate.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.finite.Graph;
import org.mixrate.finite.transport.Transport;
import org.mixrate.io.GraphFile;
import org.mixrate.result.finite.FiniteCurvature;

/** Times curvature and transport beside POT. The arguments are the launcher, Python, POT's script, rounds and a graph. */
public final class GraphBench {
    private static final String WARM_SCRIPT = """
            import json, runpy, sys, time
            script = runpy.run_path(sys.argv[1])
            edges = script["read_edges"](sys.argv[2])[1]
            script["curvatures"](edges[:500], 0.5, script["fast"])
            start = time.process_time()
            kappas = script["curvatures"](edges, 0.5, script["fast"])
            print(json.dumps({"cpu_s": time.process_time() - start, "answer": sum(kappas)}))
            """;
    private static final String EMD = """
            import json, sys, time, numpy, ot
            table = numpy.fromfile(sys.argv[1], ">f8").astype(float).reshape(-1, int(sys.argv[2]))
            times = []
            for _ in range(3):
                start = time.process_time()
                cost = ot.emd2(table[0], table[1], table[2:], numItermax=10**9)
                times.append(time.process_time() - start)
            print(json.dumps({"cpu_s": min(times), "answer": float(cost)}))
            """;
    private static final int POINTS = 1000;

    private final String launcher;
    private final String python;
    private final String script;
    private final int rounds;
    private final Path folder;

    private GraphBench(String[] args, Path folder) {
        launcher = args[0];
        python = args[1];
        script = args[2];
        rounds = Integer.parseInt(args[3]);
        this.folder = folder;
    }

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("mixrate-bench");
        try {
            GraphBench bench = new GraphBench(args, folder);
            bench.curvature(Path.of(args[4]));
            bench.curvature(bench.attached(10_005, 5));
            bench.curvature(bench.attached(1000, 15));
            bench.transport("random costs", (distance, random) -> random.nextDouble());
            bench.transport("distances in the plane", (distance, random) -> distance);
            bench.transport("their squares", (distance, random) -> distance * distance);
            bench.huge();
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    /** Preferential attachment: each new node picks so many older ones, in proportion to their degrees. */
    private Path attached(int nodes, int links) throws IOException {
        Path file = folder.resolve("attached-" + nodes + "-" + links + ".txt");
        Random random = new Random(1);
        int[] ends = new int[2 * nodes * links];
        int count = 0;
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int node = links; node < nodes; node++) {
                Set<Integer> picked = new LinkedHashSet<>();
                while (picked.size() < links) picked.add(count == 0 ? picked.size() : ends[random.nextInt(count)]);
                for (int older : picked) {
                    out.write(older + " " + node + "\n");
                    ends[count++] = older;
                    ends[count++] = node;
                }
            }
        }
        return file;
    }

    private void curvature(Path file) {
        Graph graph = GraphFile.at(file).read();
        Supplier<FiniteCurvature> ours =
                () -> FiniteConvergence.of(graph.lazyWalk(0.5)).withThreads(1).curvature();
        Program warm = new Program(python, "-c", WARM_SCRIPT, script, file.toString());
        Clock.warm(ours);
        double sum = ours.get().pairs().stream()
                .mapToDouble(pair -> pair.kappa().orElseThrow())
                .sum();
        System.out.println(
                file.getFileName() + ", " + graph + "; sum of κ " + sum + ", POT " + warm.reported("answer"));
        compare("warm CPU ms", () -> Clock.cpuMillis(ours), () -> 1000 * warm.reported("cpu_s"));
        compare(
                "whole command, ms",
                new Program(launcher, "curvature", "--csv", "--graph", file.toString())::wallMillis,
                new Program(
                        python,
                        script,
                        file.toString(),
                        "0.5",
                        folder.resolve("out.csv").toString(),
                        "--fast")::wallMillis);
    }

    private void transport(String name, ToDoubleBiFunction<Double, Random> cost) throws IOException {
        Random random = new Random(1);
        double[][] table = new double[2 + POINTS][];
        for (int side = 0; side < 2; side++) {
            double[] weights = random.doubles(POINTS).toArray();
            double total = Arrays.stream(weights).sum();
            table[side] = Arrays.stream(weights).map(weight -> weight / total).toArray();
        }
        double[] places =
                DoubleStream.generate(random::nextGaussian).limit(2 * POINTS).toArray();
        for (int i = 2; i < table.length; i++) {
            double x = random.nextGaussian();
            double y = random.nextGaussian();
            table[i] = IntStream.range(0, POINTS)
                    .mapToDouble(j -> cost.applyAsDouble(Math.hypot(x - places[j], y - places[POINTS + j]), random))
                    .toArray();
        }
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * POINTS * table.length);
        DoubleBuffer doubles = bytes.asDoubleBuffer();
        for (double[] row : table) doubles.put(row);
        Program theirs = new Program(
                python,
                "-c",
                EMD,
                Files.write(folder.resolve("costs"), bytes.array()).toString(),
                Integer.toString(POINTS));
        Supplier<Transport> ours =
                () -> Transport.solve(table[0], table[1], Arrays.copyOfRange(table, 2, table.length));
        Clock.warmBriefly(ours);
        System.out.println("transport, " + name + "; cost " + ours.get().cost() + ", POT " + theirs.reported("answer"));
        compare("warm CPU ms", () -> Clock.cpuMillis(ours), () -> 1000 * theirs.reported("cpu_s"));
    }

    private void huge() throws IOException {
        Program command = new Program(
                "env",
                "MIXRATE_JAVA_OPTS=-Xmx1g",
                launcher,
                "curvature",
                "--graph",
                attached(1_000_005, 5).toString());
        System.out.printf(Locale.ROOT, "5 million edges in a heap of 1 GB: %.1f s%n", command.wallMillis() / 1000);
    }

    private void compare(String measure, DoubleSupplier ours, DoubleSupplier theirs) {
        List<Samples> both = Samples.interleaved(rounds, ours, theirs);
        System.out.printf(
                Locale.ROOT,
                "  %s: mixrate %s, POT %s, ratio %.1f%n",
                measure,
                both.get(0),
                both.get(1),
                both.get(1).median() / both.get(0).median());
    }
}
