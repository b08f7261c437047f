package org.mixrate.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.coupling.walk.SweptKernel;
import org.mixrate.lang.Stan;
import org.mixrate.numerics.Streams;
import org.mixrate.numerics.Workers;

/**
 * Times the Gibbs samplers among the examples beside the same samplers in NumPy, in one run, and each one's burn-in as a
 * command. Arguments: the launcher, Python, and the project's folder.
 */
public final class GibbsBench {
    private static final int ROUNDS = 3;
    private static final int LANES = 256;
    private static final List<String> REGRESSIONS = List.of("probit", "logistic", "lasso", "spike_and_slab");
    private static final List<String> OTHERS = List.of("mixture", "metropolis", "ising");

    private GibbsBench() {}

    public static void main(String[] args) {
        Path examples = Path.of(args[2], "examples", "gibbs");
        Path script = Path.of(args[2], "mixrate-bench/src/main/python/gibbs_numpy.py");
        for (String name : Stream.concat(REGRESSIONS.stream(), OTHERS.stream()).toList()) {
            Path program = examples.resolve(name + ".chain");
            Path data = examples.resolve(REGRESSIONS.contains(name) ? "regression.json" : "sample.json");
            Supplier<?> sweep = sweepOf(Stan.sweep(program, data));
            Clock.warm(sweep);
            Program numpy = new Program(args[1], script.toString(), examples.toString(), name, "speed");
            List<Samples> rates = Samples.interleaved(
                    ROUNDS, () -> 1000 * LANES / Clock.cpuMillis(sweep), () -> numpy.reported("sweepsPerSecond"));
            List<String> command = new ArrayList<>(
                    List.of(args[0], "burnin", "--model", program.toString(), "--data", data.toString()));
            if (name.equals("mixture")) command.addAll(List.of("--of", "min(mu)"));
            System.out.printf(
                    Locale.ROOT,
                    "%-15s %,11.0f sweeps per CPU second, NumPy %,11.0f: %.1f times; burnin takes %.1f s%n",
                    name,
                    rates.get(0).median(),
                    rates.get(1).median(),
                    rates.get(0).median() / rates.get(1).median(),
                    new Program(command.toArray(String[]::new)).wallMillis() / 1000);
        }
    }

    /** One step of a batch of chains, with its random numbers. */
    private static Supplier<?> sweepOf(Sweep sweep) {
        SpaceKernel kernel = new SweptKernel(sweep);
        Batch batch = kernel.batch(0, LANES, Workers.ONE);
        Arrays.setAll(batch.streams.states, lane -> Streams.key(1, lane));
        batch.place(LANES, Starts.draw(kernel, Start.DEFAULT, batch.streams.states));
        return () -> batch.step(LANES);
    }
}
