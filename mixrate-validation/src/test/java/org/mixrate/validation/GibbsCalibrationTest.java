package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mixrate.SpaceConvergence;
import org.mixrate.Sweeps;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceCurvature;

/**
 * How often the limits for written samplers miss a known truth. The study in docs/calibration.md is this test with
 * {@code -Dmixrate.seeds=100}.
 */
@Tag("slow")
class GibbsCalibrationTest {
    private static final long BUDGET = 10_000_000;
    private static final double[][] ISING = {{1, -1}, {-1, 1}};

    /** Its start is the state 0, in which every coordinate has this value. */
    private record Discrete(String name, Sweep sweep, FiniteOracle oracle, int start) {
        static Discrete of(SpinSystem system) {
            return new Discrete(system.name(), system.sweep(), system.oracle(), 1);
        }
    }

    private record Marginal(String name, long truth, LongFunction<SpaceBurnin> run) {}

    private static List<Discrete> discrete() {
        Random random = new Random(5);
        return List.of(
                Discrete.of(new SpinSystem(
                        "Ising ring of 5 in a field, random scan",
                        SpinSystem.ring(5, 0.4),
                        ISING,
                        new double[] {0, 0.4},
                        true)),
                Discrete.of(new SpinSystem(
                        "Curie–Weiss, 8 spins, critical",
                        SpinSystem.bonds(8, (i, j) -> 0.125),
                        ISING,
                        new double[2],
                        false)),
                Discrete.of(new SpinSystem(
                        "Curie–Weiss, 6 spins, with a metastable state",
                        SpinSystem.bonds(6, (i, j) -> 0.5),
                        ISING,
                        new double[] {0, 1.2},
                        false)),
                Discrete.of(new SpinSystem(
                        "spin glass of 7",
                        SpinSystem.bonds(7, (i, j) -> 0.35 * random.nextGaussian()),
                        ISING,
                        new double[2],
                        false)),
                Discrete.of(new SpinSystem(
                        "Potts ring of 5 with 4 colours",
                        SpinSystem.ring(5, 1.5),
                        Matrices.identity(4),
                        new double[4],
                        false)),
                Discrete.of(new SpinSystem(
                        "antiferromagnetic Potts on 4 sites with 5 colours, random scan",
                        SpinSystem.bonds(4, (i, j) -> -1),
                        Matrices.identity(5),
                        new double[5],
                        true)),
                Discrete.of(new SpinSystem(
                        "hard-core ring of 8",
                        SpinSystem.ring(8, 1),
                        new double[][] {{0, 0}, {0, -40}},
                        new double[] {0, 0.7},
                        false)),
                queue(12, 0.7),
                queue(8, 0.5));
    }

    /** A lazy walk on 0 to n. With a drift, its slowest pairs are those that diffuse against it. */
    private static Discrete queue(int n, double up) {
        String text = "parameters { int<lower=0, upper=" + n + "> k; } update { real u = uniform_rng(0, 1);"
                + " k = u < " + 0.8 * (1 - up) + " ? max(k - 1, 0) : u > " + (1 - 0.8 * up) + " ? min(k + 1, " + n
                + ") : k; }";
        UnaryOperator<double[]> step = law -> {
            double[] next = Vectors.times(0.2, law);
            for (int k = 0; k <= n; k++) {
                next[Math.max(k - 1, 0)] += 0.8 * (1 - up) * law[k];
                next[Math.min(k + 1, n)] += 0.8 * up * law[k];
            }
            return next;
        };
        FiniteOracle oracle = new FiniteOracle(step, new double[][] {Vectors.of(n + 1, k -> k)});
        return new Discrete(
                "walk on 0 to " + n + " that rises in " + up + " of its moves", Stan.sweep(text), oracle, 0);
    }

    private static SpaceConvergence chain(Sweep sweep) {
        return SpaceConvergence.of(sweep).withBudget(BUDGET);
    }

    @Test
    void ratesOfDiscreteChainsLieInTheirIntervals() {
        Coverage coverage = new Coverage();
        for (Discrete study : discrete()) {
            double truth = study.oracle.rate();
            List<Optional<Interval>> intervals = Coverage.overSeeds(
                    seed -> chain(study.sweep).withSeed(seed).rate().interval());
            int misses = coverage.add(study.name, new Interval(truth, truth), intervals);
            long tooGood = intervals.stream()
                    .flatMap(Optional::stream)
                    .filter(ends -> ends.upper() < truth)
                    .count();
            Coverage.row(
                    study.name,
                    truth,
                    Coverage.median(intervals, true),
                    tooGood,
                    misses - tooGood,
                    Coverage.withheld(intervals));
        }
        coverage.check();
    }

    /** On a ring without a field, neighbours have the curvature (1 − tanh 2β) / n. */
    @Test
    void curvaturesOfNeighboursLieInTheirBrackets() {
        Coverage coverage = new Coverage();
        double truth = (1 - Math.tanh(0.6)) / 5;
        SpaceConvergence ring = chain(new SpinSystem("", SpinSystem.ring(5, 0.3), ISING, new double[2], true).sweep())
                .withBudget(BUDGET / 10);
        List<Optional<Interval>> brackets = Coverage.overSeeds(
                        seed -> ring.withSeed(seed).curvature().pairs())
                .stream()
                .flatMap(List::stream)
                .map(SpaceCurvature.Entry::kappa)
                .toList();
        Coverage.row("κ", brackets.size(), coverage.add("ring", new Interval(truth, truth), brackets));
        coverage.check();
    }

    @Test
    void burninsOfDiscreteChainsAreEnough() {
        Coverage coverage = new Coverage();
        for (Discrete study : discrete()) {
            List<SpaceBurnin> answers = Coverage.overSeeds(
                    seed -> chain(study.sweep).withSeed(seed).burnin(Start.at(study.start), Tolerance.DEFAULT));
            count(
                    coverage,
                    study.name + ": whole state",
                    study.oracle.burnin(0, Double::sum),
                    answers,
                    SpaceBurnin::steps);
            count(
                    coverage,
                    study.name + ": marginals",
                    study.oracle.burnin(0, Math::max),
                    answers,
                    SpaceBurnin::marginalSteps);
        }
        coverage.check();
    }

    @Test
    void marginalBurninsAreEnough() {
        Coverage coverage = new Coverage();
        for (Marginal study : marginals())
            count(coverage, study.name, study.truth, Coverage.overSeeds(study.run), SpaceBurnin::marginalSteps);
        coverage.check();
    }

    /**
     * A start above 1,000 stays there. One below −1,000 enters the bulk in a step, at 2.5, and is an autoregression from then on.
     */
    @Test
    void theShareThatSticksAndTheBurninOfTheRestAreEnough() {
        Coverage coverage = new Coverage();
        for (double[] study : new double[][] {{0.9, -2}, {0.7, -1}, {0.95, 0}, {0.8, 1.5}}) {
            double rho = study[0];
            SpaceConvergence chain = SpaceConvergence.of(Stan.sweep("parameters { real a; real b; } update {"
                            + " a = normal_rng(0, 1); if (b < -1000) b = 2.5;"
                            + " else if (b < 1000) b = normal_rng(%1$s * b, sqrt(1 - %1$s^2)); }".formatted(rho)))
                    .withBudget(BUDGET / 5);
            Start start = Start.eachFrom(Formula.distribution("normal(" + 1e9 * study[1] + ", 1e9)"));
            List<SpaceBurnin> answers =
                    Coverage.overSeeds(seed -> chain.withSeed(seed).burnin(start, Tolerance.DEFAULT));
            double share = Statistics.normalBelow(study[1]);
            String name = "rate " + rho + ", share " + Numbers.text(share, 2);
            List<Optional<Interval>> shares = answers.stream()
                    .map(answer -> answer.stuck().map(stuck -> new Interval(0, stuck.upper())))
                    .toList();
            Coverage.row(name, coverage.add(name, new Interval(share, share), shares), Coverage.withheld(shares));
            long truth = 1 + normalBurnin(n -> 2.5 * Math.pow(rho, n), rho);
            count(coverage, name + ": whole state", truth, answers, ofTheRest(SpaceBurnin.Stuck::steps));
            count(coverage, name + ": marginals", truth, answers, ofTheRest(SpaceBurnin.Stuck::marginalSteps));
        }
        coverage.check();
    }

    private static Function<SpaceBurnin, OptionalLong> ofTheRest(Function<SpaceBurnin.Stuck, OptionalLong> figure) {
        return answer -> answer.stuck().map(figure).orElse(OptionalLong.empty());
    }

    /** Each pair is a sweep and an exact draw of its law. */
    @Test
    void updatesWithOneLawAreNotSaidToDiffer() {
        String test = "if (log(uniform_rng(0, 1)) < ";
        String[][] pairs = {
            {
                "a = normal_rng(0.9 * b, sqrt(0.19)); b = normal_rng(0.9 * a, sqrt(0.19));",
                "a = normal_rng(0, 1); b = normal_rng(0.9 * a, sqrt(0.19));"
            },
            {
                "a = normal_rng(0, 1); real p = normal_rng(b, 12); " + test + "abs(b) - abs(p)) b = p;",
                "a = normal_rng(0, 1); b = double_exponential_rng(0, 1);"
            },
            {
                "b = -log(gamma_rng(3, (5 + a^2) / 2)); a = normal_rng(0, exp(b / 2));",
                "a = student_t_rng(5, 0, 1); b = -log(gamma_rng(3, (5 + a^2) / 2));"
            }
        };
        for (String[] pair : pairs) {
            List<Sweep> sweeps = Arrays.stream(pair)
                    .map(update -> Stan.sweep("parameters { real a; real b; } update { " + update + " }"))
                    .toList();
            long alarms = Coverage.overSeeds(seed -> Sweeps.standard()
                            .withSeed(seed)
                            .withBudget(BUDGET / 20)
                            .compare(sweeps))
                    .stream()
                    .filter(comparison -> !comparison.doubts().isEmpty())
                    .count();
            Coverage.row(pair[0], alarms);
            assertThat(alarms).isLessThanOrEqualTo(Coverage.SEEDS / 100);
        }
    }

    private static void count(
            Coverage coverage,
            String name,
            long truth,
            List<SpaceBurnin> answers,
            Function<SpaceBurnin, OptionalLong> figure) {
        List<Optional<Interval>> limits = answers.stream()
                .map(answer -> figure.apply(answer).stream()
                        .mapToObj(steps -> new Interval(0, (double) steps))
                        .findAny())
                .toList();
        int misses = coverage.add(name, new Interval((double) truth, (double) truth), limits);
        Coverage.row(name, truth, Coverage.median(limits, true), misses, Coverage.withheld(limits));
    }

    private static List<Marginal> marginals() {
        String test = " if (log(uniform_rng(0, 1)) < ";
        Sweep frozenLabels = Stan.sweep("""
                parameters { vector[2] mu; }
                update {
                  real side = mu[1] < mu[2] ? 1 : -1;
                  mu = to_vector(normal_rng(0.8 * mu + 0.2 * side * [-20, 20]', 0.6));
                }
                """);
        Quantity least = new Quantity("least", List.of("mu[1]", "mu[2]"), mu -> Math.min(mu[0], mu[1]));
        Sweep rotation = Models.linear(new double[][] {
            {0.9 * Math.cos(0.25), -0.9 * Math.sin(0.25)}, {0.9 * Math.sin(0.25), 0.9 * Math.cos(0.25)}
        });
        double sd = 1 / Math.sqrt(1 - 0.81);
        SpaceConvergence autoregression = chain(Models.autoregression(20, 0.8));
        return List.of(
                written(
                        "normal(0, 1)",
                        1,
                        8,
                        "real b;",
                        "real p = b + std_normal_rng();" + test + "(b^2 - p^2) / 2) b = p;"),
                written(
                        "logistic(0, 1)",
                        4,
                        15,
                        "real b;",
                        "real p = normal_rng(b, 4);" + test
                                + "logistic_lpdf(p | 0, 1) - logistic_lpdf(b | 0, 1)) b = p;"),
                written(
                        "gamma(3, 1)",
                        1.5,
                        15,
                        "real<lower=0> b;",
                        "real p = normal_rng(b, 1.5); if (p > 0) {" + test + "2 * log(p / b) + b - p) b = p; }"),
                new Marginal(
                        "autoregression in 20 dimensions",
                        normalBurnin(n -> 5 * Math.pow(0.8, n), 0.8),
                        seed -> autoregression.withSeed(seed).burnin(Start.at(5), Tolerance.DEFAULT)),
                new Marginal(
                        "the same from its mean",
                        normalBurnin(n -> 0, 0.8),
                        seed -> autoregression.withSeed(seed).burnin(Start.at(0), Tolerance.DEFAULT)),
                new Marginal(
                        "one coordinate of a rotation",
                        normalBurnin(n -> 10 * Math.pow(0.9, n) * Math.sin(0.25 * n) / sd, 0.9),
                        seed -> chain(rotation)
                                .withSeed(seed)
                                .burnin(Start.at(List.of(0.0, 10.0)), Tolerance.DEFAULT, Quantity.named("x[1]"))),
                new Marginal(
                        "the lesser of two means whose labels never switch",
                        normalBurnin(n -> 8 * Math.pow(0.8, n), 0.8),
                        seed -> chain(frozenLabels)
                                .withSeed(seed)
                                .burnin(Start.at(List.of(20.0, -12.0)), Tolerance.DEFAULT, least)));
    }

    /** A written Metropolis step beside an independent draw. The line's quadrature gives the truth. */
    private static Marginal written(String target, double step, double start, String declared, String update) {
        long truth = Chains.of(target, "rwm(step=" + step + ")")
                .burnin(Start.at(start), Tolerance.DEFAULT)
                .steps()
                .orElseThrow();
        Sweep sweep =
                Stan.sweep("parameters { real a; " + declared + " } update { a = normal_rng(0, 1); " + update + " }");
        return new Marginal(
                "written Metropolis step on " + target,
                truth,
                seed -> chain(sweep).withSeed(seed).burnin(Start.at(start), Tolerance.DEFAULT));
    }

    /** For a standardised normal law with these means, and the variance 1 − ρ²ⁿ. Its W1 is E|mean + (sd − 1) Z|. */
    private static long normalBurnin(IntToDoubleFunction mean, double rho) {
        for (int n = 500; ; n--) {
            double shift = Math.abs(mean.applyAsDouble(n));
            double lack = Math.max(1e-12, 1 - Math.sqrt(1 - Math.pow(rho, 2.0 * n)));
            double distance = lack * Math.sqrt(2 / Math.PI) * Math.exp(-shift * shift / lack / lack / 2)
                    + shift * (1 - 2 * Statistics.normalBelow(-shift / lack));
            assertThat(n).isNotNegative();
            if (distance > 0.1) return n + 1L;
        }
    }
}
