package org.mixrate.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.mixrate.chain.Model;
import org.mixrate.lang.Stan;

/** Times the gradients of two Stan programs and of the baseline scripts in turn, and prints Markdown tables. */
public final class GradientBench {
    /** A program, its data, and the arguments of the baselines' runs on the same posterior. */
    private record Posterior(String program, String data, List<String> runs) {}

    private static final List<Posterior> POSTERIORS = List.of(
            new Posterior(
                    "german_credit.stan",
                    "german_credit.json",
                    List.of("german_credit mala 0.5 1 400 200 3000", "german_credit hmc 0.2 5 100 100 1000")),
            new Posterior(
                    "schools_noncentered.stan",
                    "eight_schools.json",
                    List.of(
                            "eight_schools_noncentered mala 0.9 1 500 2000 5000",
                            "eight_schools_noncentered hmc 0.3 5 200 2000 5000")));

    private static final int NARROW = 64;
    /** Calls between two readings of the clock. */
    static final int CALLS = 8;

    private GradientBench() {}

    /**
     * Arguments: the folder of the programs and their data, how many rounds to take, Python, and the baseline scripts,
     * each of which prints {@code "grads_per_s"}.
     */
    public static void main(String[] args) {
        print(
                "Java %s. Thousands of gradients per CPU second: median (least to most) of %s rounds.",
                Runtime.version(), args[1]);
        for (Posterior posterior : POSTERIORS) {
            compare(
                    posterior,
                    Path.of(args[0]),
                    Integer.parseInt(args[1]),
                    args[2],
                    List.of(args).subList(3, args.length));
        }
    }

    private static void compare(Posterior posterior, Path folder, int rounds, String python, List<String> scripts) {
        Path program = folder.resolve(posterior.program);
        Path data = folder.resolve(posterior.data);
        Model model = Stan.model(program, data);
        List<String> names = new ArrayList<>();
        List<DoubleSupplier> measurements = new ArrayList<>();
        for (int lanes : new int[] {model.lanes(), NARROW}) {
            Supplier<?> work = batch(model, lanes, 2);
            Clock.warm(work);
            names.add("mixrate, " + lanes + " lanes");
            measurements.add(() -> lanes * CALLS / Clock.cpuMillis(work));
        }
        int own = names.size();
        for (String script : scripts) {
            for (String run : posterior.runs) {
                List<String> command = new ArrayList<>(List.of(python, script));
                command.addAll(List.of(run.split(" ", -1)));
                names.add(Path.of(script).getFileName() + " " + run);
                measurements.add(() -> new Program(command.toArray(new String[0])).reported("grads_per_s") / 1000);
            }
        }
        List<Samples> samples = Samples.interleaved(rounds, measurements.toArray(new DoubleSupplier[0]));
        double best = samples.subList(own, samples.size()).stream()
                .mapToDouble(Samples::median)
                .max()
                .orElse(Double.NaN);
        print("%n| %s | Gradients | Over the best script |%n|---|---|---|", posterior.program);
        for (int i = 0; i < names.size(); i++) {
            print(
                    "| %s | %s | %.2f |",
                    names.get(i), samples.get(i), samples.get(i).median() / best);
        }
        print(
                "%nFrom the start of a JVM to the first gradient: %.2f s",
                GradientRates.of(program, data).reported("first"));
    }

    /** Calls for the log density and its gradient, at points that are uniform within a reach of 0. */
    static Supplier<?> batch(Model model, int lanes, double reach) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] x = new double[model.dimension()][];
        for (int k = 0; k < x.length; k++)
            x[k] = random.doubles(lanes, -reach, reach).toArray();
        double[] logDensity = new double[lanes];
        double[][] gradient = new double[x.length][lanes];
        Model.Evaluator evaluator = model.evaluator(lanes);
        return () -> {
            for (int call = 0; call < CALLS; call++) evaluator.evaluate(lanes, x, logDensity, gradient);
            return gradient;
        };
    }

    private static void print(String format, Object... values) {
        System.out.printf(Locale.ROOT, format + "%n", values);
    }
}
