package org.mixrate.validation;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Model;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Quantity;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.result.Interval;
import org.mixrate.result.RunLength;

/** How often the 95% limits of a run length and of τ in R^d miss the truth; see docs/calibration.md. */
@Tag("slow")
class RunLengthCalibrationTest {
    private static final long BUDGET = 20_000_000;

    /** The standard error that is asked for, in standard deviations. */
    private static final double ERROR = 0.02;

    /** {@code variance} is that of the quantity, and {@code longRun} that in its central limit theorem. */
    record Case(String name, SpaceConvergence chain, Quantity of, double variance, double longRun) {}

    static List<Supplier<Case>> cases() {
        return List.of(
                () -> noise(0.93, "normal_rng(0, 1)", 1),
                () -> noise(-0.6, "normal_rng(0, 1)", 1),
                () -> noise(-0.95, "normal_rng(0, 1)", 1),
                () -> noise(0.7, "weibull_rng(0.5, 1)", 20),
                () -> noise(0.6, "lognormal_rng(0, 1.2)", Math.exp(1.44) * Math.expm1(1.44)),
                () -> noise(0.6, "pareto_rng(1, 3.5)", 3.5 / (2.5 * 2.5 * 1.5)),
                () -> noise(0.4, "normal_rng(0, 1) + 100 * bernoulli_rng(0.0001)", 1 + 0.9999),
                () -> linear("a rotation by 1 radian, shrunk by 0.9", rotation(0.9, 1)),
                () -> linear("a Jordan block at 0.7", new double[][] {{0.7, 1}, {0, 0.7}}),
                () -> linear("a faint trace of a slow coordinate", new double[][] {{0, 0.03}, {0, 0.95}}),
                () -> linear("a cycle of five coordinates, shrunk by 0.8", cycle(5, 0.8)),
                () -> gibbs(0.9),
                () -> square(-0.85),
                () -> rotated(Rotated.update("x = uniform_rng(0, 1.4) * x + normal_rng(0, 1);")),
                () -> rotated(Rotated.update("x = 1.5 * tanh(x) + normal_rng(0, 0.9);")),
                () -> rotated(Rotated.walk("gumbel", "0, 1", 2.5)),
                () -> rotated(Rotated.walk("double_exponential", "0, 1", 3)),
                () -> rotated(Rotated.walk("student_t", "9, 0, 1", 2.5)),
                () -> line("logistic(0, 1)", "hmc(step=0.9, leapfrogs=3)"),
                () -> line("student_t(5.5, 0, 1)", "rwm(step=4)"),
                () -> line("student_t(8, 0, 1)", "mala(step=1.6)"),
                () -> line("gamma(1.5, 1)", "barker(step=2)"),
                () -> ula(0.7, 0.6),
                () -> regime(2e-6, 0.99, 1.5),
                () -> regime(2e-7, 0.8, 100),
                () -> threshold());
    }

    private static SpaceConvergence sweep(String statements) {
        return SpaceConvergence.of(Stan.sweep("parameters { real a; real b; } update { " + statements + " }"));
    }

    private static Case noise(double rho, String noise, double variance) {
        String update = "a = " + rho + " * a + " + noise;
        return new Case(
                "`" + update + "`",
                sweep(update + "; b = normal_rng(0.3 * b, 1);"),
                Quantity.named("a"),
                variance / (1 - rho * rho),
                variance / ((1 - rho) * (1 - rho)));
    }

    /** A regime with the mass m and the eigenvalue λ adds shift² m (1 − m) (1 + λ) / (1 − λ) to σ². */
    private static Case regime(double entry, double stay, double shift) {
        double eigenvalue = stay - entry;
        double mass = entry / (1 - eigenvalue);
        double added = shift * shift * mass * (1 - mass);
        return new Case(
                "a regime that is entered with the chance " + Numbers.text(entry) + ", kept with " + stay
                        + ", and shifts the mean by " + Numbers.text(shift),
                sweep("b = bernoulli_rng(b > 0.5 ? " + stay + " : " + entry + "); a = normal_rng(" + shift
                        + " * b, 1);"),
                Quantity.named("a"),
                1 + added,
                1 + added * (1 + eigenvalue) / (1 - eigenvalue));
    }

    /** The figures solve Poisson's equation for the kernel on a grid from −8 to 60, with the spacing 0.05. */
    private static Case threshold() {
        String update = "a = (a > 4.8 ? 0.985 : 0.3) * a + normal_rng(0, 1)";
        return new Case(
                "`" + update + "`",
                sweep(update + "; b = normal_rng(0.3 * b, 1);"),
                Quantity.named("a"),
                1.1001,
                2.1276);
    }

    private static double[][] rotation(double size, double angle) {
        double cos = size * Math.cos(angle);
        double sin = size * Math.sin(angle);
        return new double[][] {{cos, -sin}, {sin, cos}};
    }

    private static double[][] cycle(int dimension, double size) {
        double[][] matrix = new double[dimension][dimension];
        for (int k = 0; k < dimension; k++) matrix[k][(k + 1) % dimension] = size;
        return matrix;
    }

    /** For x′ = A x + ξ and the first row r of each power of A, the variance is Σ |r|² and σ² is |Σ r|². */
    private static Case linear(String name, double[][] matrix) {
        double[] row = Matrices.identity(matrix.length)[0];
        double[] sum = new double[row.length];
        double variance = 0;
        for (int power = 0; power < 2000; power++, row = Matrices.times(row, matrix)) {
            variance += Matrices.dot(row, row);
            for (int k = 0; k < sum.length; k++) sum[k] += row[k];
        }
        return new Case(
                name,
                SpaceConvergence.of(Models.linear(matrix)),
                Quantity.named("x[1]"),
                variance,
                Matrices.dot(sum, sum));
    }

    /** Each coordinate is an autoregression with the coefficient ρ². */
    private static Case gibbs(double rho) {
        String given = ", " + Math.sqrt(1 - rho * rho) + ");";
        return new Case(
                "Gibbs on a normal law with the correlation " + rho,
                sweep("a = normal_rng(" + rho + " * b" + given + " b = normal_rng(" + rho + " * a" + given),
                Quantity.named("a"),
                1,
                (1 + rho * rho) / (1 - rho * rho));
    }

    /** The square of a standard normal autoregression has the autocorrelations ρ²ᵗ. */
    private static Case square(double rho) {
        return new Case(
                "the square of an autoregression with ρ = " + rho,
                SpaceConvergence.of(Models.autoregression(2, rho)),
                new Quantity("square", List.of("x[1]"), x -> x[0] * x[0]),
                2,
                2 * (1 + rho * rho) / (1 - rho * rho));
    }

    private static Case rotated(Rotated carried) {
        RunLength line = carried.line().runLength(Observable.STATE, 1);
        double share = Rotated.LOADING * Rotated.LOADING;
        double variance = share * Math.pow(line.sd().orElseThrow(), 2);
        double time = line.autocorrelationTime().orElseThrow().value();
        return new Case(
                carried.toString(),
                carried.inSpace(),
                Quantity.named("a"),
                variance + 1 - share,
                variance * time + 1 - share);
    }

    /** A sampler on the line, forced through the simulation. */
    private static Case line(String target, String sampler) {
        RunLength line = Chains.of(target, sampler).runLength(Observable.STATE, 1);
        double variance = Math.pow(line.sd().orElseThrow(), 2);
        return new Case(
                sampler + " on " + target,
                Models.plain(Model.of(Chains.target(target, null))).under(Formula.sampler(sampler)),
                Quantity.named("x"),
                variance,
                variance * line.autocorrelationTime().orElseThrow().value());
    }

    /** Along an axis of variance v, ULA is an autoregression with ρ = 1 − h² / 2v; a takes half of each axis. */
    private static Case ula(double correlation, double step) {
        double variance = 0;
        double longRun = 0;
        for (double axis : new double[] {1 + correlation, 1 - correlation}) {
            double rho = 1 - step * step / (2 * axis);
            variance += step * step / (1 - rho * rho) / 2;
            longRun += step * step / ((1 - rho) * (1 - rho)) / 2;
        }
        Model model = Stan.model("parameters { real a; real b; } model { a ~ normal(0, 1); b ~ normal(" + correlation
                + " * a, " + Math.sqrt(1 - correlation * correlation) + "); }");
        return new Case(
                "ula(step=" + step + ") on a normal law with the correlation " + correlation,
                Models.plain(model).under(Formula.sampler("ula(step=" + step + ")")),
                Quantity.named("a"),
                variance,
                longRun);
    }

    @Test
    void runLengthsAndTimesMissAtMostOnceInTen() {
        Coverage lengths = new Coverage();
        Coverage times = new Coverage();
        for (Supplier<Case> supplier : cases()) {
            Case study = supplier.get();
            double time = study.longRun / study.variance;
            double half = time / (2 * ERROR * ERROR);
            double steps = Math.ceil(half + Math.sqrt(half * half + 1 / (ERROR * ERROR)));
            List<RunLength> answers = Coverage.overSeeds(seed -> study.chain
                    .withBudget(BUDGET)
                    .withSeed(seed)
                    .withThreads(1)
                    .runLength(study.of, ERROR * Math.sqrt(study.variance))
                    .longest());
            List<Optional<Interval>> limits = answers.stream()
                    .map(answer -> answer.steps().stream()
                            .mapToObj(limit -> new Interval(0, limit))
                            .findAny())
                    .toList();
            List<Optional<Interval>> intervals = answers.stream()
                    .map(answer -> answer.autocorrelationTime()
                            .map(own -> new Interval(own.value() - own.error(), own.value() + own.error())))
                    .toList();
            Coverage.row(
                    study.name,
                    time,
                    times.add(study.name, new Interval(time, time), intervals),
                    Math.round(steps),
                    Math.round(Coverage.median(limits, true)),
                    lengths.add(study.name, new Interval(steps, steps), limits),
                    Coverage.withheld(limits));
        }
        lengths.check();
        times.check();
    }
}
