package org.mixrate.bench;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.mixrate.chain.Model;
import org.mixrate.lang.Stan;

/** Times the gradients of one posterior in a JVM of its own, as a command has, since the compiler fits its loops to what it has seen. */
public final class GradientRates {
    private GradientRates() {}

    /** It prints the seconds to the {@code first} gradient, and the gradients per CPU second of a {@code wide} and a {@code narrow} batch. */
    static Program of(Path program, Path data) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                GradientRates.class.getName(),
                program.toString(),
                data.toString()));
        return new Program(command.toArray(new String[0]));
    }

    /** Arguments: a program and its data. */
    public static void main(String[] args) {
        Model model = Stan.model(Path.of(args[0]), Path.of(args[1]));
        int d = model.dimension();
        model.evaluator(1).evaluate(1, new double[d][1], new double[1], new double[d][1]);
        double first = (double) ManagementFactory.getRuntimeMXBean().getUptime() / 1000;
        double wide = perSecond(model, Math.min(64, model.lanes()));
        PosteriorBench.print("{\"first\": %f, \"wide\": %f, \"narrow\": %f}", first, wide, perSecond(model, 4));
    }

    private static double perSecond(Model model, int lanes) {
        Supplier<?> work = GradientBench.batch(model, lanes, PosteriorBench.REACH);
        // An evaluator compiles its narrow code after a dozen batches, and the JIT needs a second or two.
        for (int round = 0; round < 3; round++) Clock.warmBriefly(work);
        double millis =
                Samples.interleaved(3, () -> Clock.cpuMillis(work)).get(0).median();
        return 1000.0 * lanes * GradientBench.CALLS / millis;
    }
}
