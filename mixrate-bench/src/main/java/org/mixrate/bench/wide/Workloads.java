package org.mixrate.bench.wide;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.mixrate.chain.finite.Weights;
import org.mixrate.io.GraphFile;
import org.mixrate.io.MatrixFile;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;

/**
 * The chains of the wide benchmark. {@code size} multiplies their data, states or edges; where there are none, it makes
 * the chain that many times slower or stiffer.
 */
final class Workloads {
    private final Inputs inputs;
    private final int size;
    private final Questions questions;

    Workloads(Path folder, int size) {
        inputs = new Inputs(folder);
        this.size = size;
        questions = new Questions(size);
    }

    List<Workload> all() {
        double shrink = 1 / Math.sqrt(size);
        return List.of(
                named("named target", "weibull(1.7, 2)", "barker(step=" + 1.5 * shrink + ")"),
                named("slow chain", "logistic(1, 1)", "rwm(step=" + 0.05 * shrink + ")"),
                formula("stiff step", "-x^2/2 - log1p_exp(-" + 5 * size + " * x)", "-inf,inf", "mala(step=1.2)"),
                formula(
                        "long path",
                        "-x^2/2 - sqrt(1 + x^2)",
                        "-inf,inf",
                        "hmc(step=" + 0.2 / size + ", leapfrogs=" + 4 * size + ")"),
                formula("circle", "cos(x) + sin(2 * x) / 2", "circle", "rwm(step=" + 1.2 * shrink + ")"),
                update(
                        "update",
                        "-inf,inf",
                        "x = " + (1 - 0.3 / size) + " * x + 0.1 * tanh(x / " + 2 * size + ") + logistic_rng(0, 0.5);"),
                update(
                        "update on the circle",
                        "circle",
                        "x = normal_rng(x - sin(x) / " + 2 * size + ", " + 0.8 * shrink + ");"),
                oneParameter(inputs.program("location.stan"), inputs.sample(100 * size)),
                oneParameterUpdate(inputs.program("location.chain"), inputs.sample(100 * size)),
                model(
                        "regression",
                        inputs.program("regression.stan"),
                        inputs.regression(500 * size, 5),
                        "mala(step=1)"),
                model(
                        "hierarchical",
                        inputs.program("groups.stan"),
                        inputs.groups(12 * size, 20),
                        "hmc(step=0.35, leapfrogs=4)"),
                sweep(inputs.program("groups.chain"), inputs.sample(20 * size)),
                matrix("birth and death", inputs.queue(60 * size)),
                matrix("dense matrix", inputs.dense(40 * size)),
                graph("communities", inputs.communities(200 * size, false), Weights.IGNORE),
                graph("affinities", inputs.communities(200 * size, true), Weights.AFFINITY),
                graph("roads", inputs.roads(200 * size), Weights.LENGTH));
    }

    private Workload named(String name, String target, String sampler) {
        return new Workload(
                name,
                Question.words("--target", target),
                questions.ofTarget(() -> Formula.target(target), sampler, "rwm(step=2)"));
    }

    private Workload formula(String name, String logDensity, String support, String sampler) {
        return new Workload(
                name,
                Question.words("--log-density", logDensity, "--support", support),
                questions.ofTarget(
                        () -> Formula.logDensity(logDensity, Formula.support(support)), sampler, "rwm(step=2)"));
    }

    private Workload update(String name, String support, String update) {
        return new Workload(
                name,
                Question.words("--update", update, "--support", support),
                questions.ofUpdate(() -> Formula.update(update, Formula.support(support))));
    }

    private Workload oneParameter(Path program, Path data) {
        double sd = 0.1 / Math.sqrt(size);
        return new Workload(
                "one parameter",
                files(program, data),
                questions.ofTarget(
                        () -> Stan.model(program, data).onLine().orElseThrow(),
                        "mala(step=" + sd + ")",
                        "rwm(step=" + 2 * sd + ")"));
    }

    private Workload oneParameterUpdate(Path program, Path data) {
        return new Workload(
                "Gibbs, one parameter",
                files(program, data),
                questions.ofUpdate(() -> Stan.sweep(program, data).onLine().orElseThrow()));
    }

    private Workload model(String name, Path program, Path data, String sampler) {
        return new Workload(
                name,
                files(program, data),
                questions.ofModel(() -> Stan.model(program, data), sampler, "barker(step=0.6)"));
    }

    private Workload sweep(Path program, Path data) {
        return new Workload(
                "Gibbs, hierarchical", files(program, data), questions.ofSweep(() -> Stan.sweep(program, data)));
    }

    private static List<String> files(Path program, Path data) {
        return Question.words("--model", program, "--data", data);
    }

    private Workload matrix(String name, Path file) {
        return new Workload(name, Question.words("--matrix", file), questions.ofFinite(() -> MatrixFile.read(file)));
    }

    private Workload graph(String name, Path file, Weights weights) {
        return new Workload(
                name,
                Question.words("--graph", file, "--weights", weights.name().toLowerCase(Locale.ROOT)),
                questions.ofFinite(
                        () -> GraphFile.at(file).withWeights(weights).read().lazyWalk(0.5)));
    }
}
