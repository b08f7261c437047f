package org.mixrate.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Stan;
import org.mixrate.result.SpaceBurnin;

/**
 * Times the lagged-coupling burn-in beside the NumPy, numba and JAX scripts, with the same lag and pairs, in one run.
 * Arguments: the launcher, Python, the folder of the scripts, the folder of the models, the rounds, and optionally the
 * numbers of the runs, from 1.
 */
public final class CouplingBench {
    private static final List<String> SCRIPTS = List.of("llag_numpy.py", "llag_numba.py", "llag_jax.py");

    private static final List<Run> RUNS = List.of(
            new Run("eight_schools_noncentered", "schools_noncentered", "eight_schools", 0.9, 1, 500, 2000, 5000),
            new Run("eight_schools_noncentered", "schools_noncentered", "eight_schools", 0.3, 5, 200, 2000, 5000),
            new Run("german_credit", "german_credit", "german_credit", 0.5, 1, 400, 200, 3000),
            new Run("german_credit", "german_credit", "german_credit", 0.2, 5, 100, 100, 1000));

    /** With one leapfrog the sampler is MALA. */
    private record Run(
            String posterior, String program, String data, double step, int leapfrogs, int lag, int pairs, int cap) {
        Sampler sampler() {
            return leapfrogs == 1 ? Samplers.mala(step) : Samplers.hmc(step, leapfrogs);
        }

        Program script(String python, Path script) {
            return new Program(
                    python,
                    script.toString(),
                    posterior,
                    leapfrogs == 1 ? "mala" : "hmc",
                    "" + step,
                    "" + leapfrogs,
                    "" + lag,
                    "" + pairs,
                    "" + cap);
        }
    }

    private final String launcher;
    private final String python;
    private final Path scripts;
    private final Path models;
    private final int rounds;

    private CouplingBench(String[] args) {
        launcher = args[0];
        python = args[1];
        scripts = Path.of(args[2]);
        models = Path.of(args[3]);
        rounds = Integer.parseInt(args[4]);
    }

    public static void main(String[] args) {
        CouplingBench bench = new CouplingBench(args);
        if (args.length == 5) RUNS.forEach(bench::time);
        for (int i = 5; i < args.length; i++) bench.time(RUNS.get(Integer.parseInt(args[i]) - 1));
    }

    private void time(Run run) {
        Path program = models.resolve(run.program() + ".stan");
        Path data = models.resolve(run.data() + ".json");
        SpaceConvergence two = Posterior.of(Stan.model(program, data))
                .withMass(Mass.Named.DIAGONAL)
                .withThreads(2)
                .under(run.sampler());
        SpaceConvergence one = two.withThreads(1);
        Pairing pairing = Pairing.of(run.lag(), run.pairs());
        Supplier<SpaceBurnin> alone = () -> one.burnin(Start.DEFAULT, Tolerance.DEFAULT, pairing);
        Supplier<SpaceBurnin> shared = () -> two.burnin(Start.DEFAULT, Tolerance.DEFAULT, pairing);
        SpaceBurnin answer = alone.get();
        if (!answer.equals(shared.get())) throw new IllegalStateException("two threads gave another answer than one");
        Clock.warm(alone);
        print(
                "%s, %s, lag %d, %d pairs: burn-in %s, estimate %s",
                run.posterior(), run.sampler(), run.lag(), run.pairs(), answer.steps(), answer.stepsEstimate());

        // The scripts are given their mass, so the pilot run is left out here.
        List<Samples> warm = Samples.interleaved(
                5, () -> Clock.cpuMillis(alone), () -> Clock.wallMillis(alone), () -> Clock.wallMillis(shared));
        double own = 1000 * (double) answer.evaluations() / warm.get(0).median();
        double best = 0;
        Program fastest = run.script(python, scripts.resolve(SCRIPTS.get(0)));
        double least = Double.POSITIVE_INFINITY;
        for (String name : SCRIPTS) {
            Program script = run.script(python, scripts.resolve(name));
            long began = System.nanoTime();
            double gradients = script.reported("grads_per_s");
            double millis = (double) (System.nanoTime() - began) / 1e6;
            print(
                    "  %-14s %,12.0f gradients per CPU second, %.0f ms as a process on one thread",
                    name, gradients, millis);
            best = Math.max(best, gradients);
            if (millis < least) fastest = script;
            least = Math.min(least, millis);
        }
        print("  %-14s %,12.0f gradients per CPU second: %.2f times the best", "mixrate", own, own / best);
        print(
                "  one thread %s ms, two %s ms: %.2f times",
                warm.get(1), warm.get(2), warm.get(1).median() / warm.get(2).median());

        Program command = new Program(
                launcher,
                "burnin",
                "--model",
                program.toString(),
                "--data",
                data.toString(),
                "--sampler",
                run.sampler().toString(),
                "--mass",
                "diagonal",
                "--lag",
                "" + run.lag(),
                "--pairs",
                "" + run.pairs(),
                "--json");
        List<Samples> whole = Samples.interleaved(rounds, command::wallMillis, fastest::wallMillis);
        print(
                "  whole command %s ms, fastest script %s ms: %.2f times",
                whole.get(0), whole.get(1), whole.get(1).median() / whole.get(0).median());
    }

    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
