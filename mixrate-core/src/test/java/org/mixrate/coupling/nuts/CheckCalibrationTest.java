package org.mixrate.coupling.nuts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.chain.Model;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.CheckReason;
import org.mixrate.result.RunCheck;

/**
 * Counts how often the limits on the bias and on the share of failures lie below the truth. The targets have known means,
 * so the true bias is the plain mean over the chains of all seeds, which owes nothing to coupling or to the pilot run. Set
 * {@code mixrate.seeds} for the study in docs/calibration.md.
 */
@Tag("slow")
class CheckCalibrationTest {
    private static final int SEEDS = Integer.getInteger("mixrate.seeds", 0);

    /** Each coordinate's mean and sd are given. */
    record Law(String name, Model.LogDensity density, List<Double> means, List<Double> sds) {}

    record Case(Law law, NutsSettings settings, Start start, int chains) {
        @Override
        public String toString() {
            return "%s, warm-up %d, %d draws, %s, %d chains"
                    .formatted(
                            law.name,
                            settings.warmup(),
                            settings.drawsPerChain(),
                            start.equals(Start.DEFAULT) ? "Stan's start" : "from " + start,
                            chains);
        }
    }

    private static Law normal(double mean, double rho, double scale) {
        return new Law(
                "normal(" + mean + ", rho " + rho + ", scale " + scale + ")",
                (x, g) -> {
                    double a = x[0] - mean;
                    double r = (x[1] / scale - rho * a) / (1 - rho * rho);
                    g[0] = -a + rho * r;
                    g[1] = -r / scale;
                    return -(a * a + r * r * (1 - rho * rho)) / 2;
                },
                List.of(mean, 0.0),
                List.of(1.0, scale));
    }

    static List<Case> cases() {
        Law logGamma = new Law(
                "log of an exponential",
                (x, g) -> {
                    g[0] = 1 - Math.exp(x[0]);
                    g[1] = -x[1];
                    return x[0] - Math.exp(x[0]) - x[1] * x[1] / 2;
                },
                List.of(-0.5772156649, 0.0),
                List.of(Math.PI / Math.sqrt(6), 1.0));
        Law student = new Law(
                "t(5)",
                (x, g) -> {
                    double q = 5 + x[0] * x[0] + x[1] * x[1];
                    g[0] = -7 * x[0] / q;
                    g[1] = -7 * x[1] / q;
                    return -3.5 * Math.log(q);
                },
                List.of(0.0, 0.0),
                List.of(Math.sqrt(5 / 3.0), Math.sqrt(5 / 3.0)));
        Law banana = new Law(
                "banana",
                (x, g) -> {
                    double r = x[1] - x[0] * x[0] / 2;
                    g[0] = -x[0] + r * x[0];
                    g[1] = -r;
                    return -(x[0] * x[0] + r * r) / 2;
                },
                List.of(0.0, 0.5),
                List.of(1.0, Math.sqrt(1.5)));
        Law funnel = new Law(
                "funnel",
                (x, g) -> {
                    double precision = Math.exp(-x[0]);
                    g[0] = -x[0] / 4 - 0.5 + x[1] * x[1] * precision / 2;
                    g[1] = -x[1] * precision;
                    return -(x[0] * x[0] / 4 + x[0] + x[1] * x[1] * precision) / 2;
                },
                List.of(0.0, 0.0),
                List.of(2.0, Math.E));
        Law trap = new Law(
                "a mode without mass",
                (x, g) -> {
                    double main = -Math.pow((x[0] + 1) / 0.05, 2) / 2;
                    double side = -Math.pow((x[0] - 3) / 0.05, 2) / 2 - 40;
                    double share = 1 / (1 + Math.exp(main - side));
                    g[0] = -((1 - share) * (x[0] + 1) + share * (x[0] - 3)) / 0.0025;
                    g[1] = -x[1];
                    return Math.max(main, side) + Math.log1p(Math.exp(-Math.abs(main - side))) - x[1] * x[1] / 2;
                },
                List.of(-1.0, 0.0),
                List.of(0.05, 1.0));
        NutsSettings usual = NutsSettings.DEFAULT.withWarmup(150).withDraws(400);
        NutsSettings brief = usual.withWarmup(5).withDraws(80);
        List<Case> cases = new ArrayList<>();
        List<Law> laws =
                List.of(normal(0, 0, 1), normal(3, 0.95, 1), normal(0, 0.5, 30), logGamma, student, banana, funnel);
        for (Law law : laws) {
            cases.add(new Case(law, usual, Start.DEFAULT, 16));
            cases.add(new Case(law, brief, Start.at(6), 64));
            cases.add(new Case(law, usual.withWarmup(20).withMaxDepth(2), Start.at(4), 8));
        }
        cases.add(new Case(trap, usual, Start.DEFAULT, 32));
        for (Law law : laws) cases.add(new Case(law, usual.withDraws(1000), Start.DEFAULT, Replicates.FEWEST));
        return SEEDS > 0 ? cases : List.of(cases.get(4), cases.get(17), cases.get(21), cases.get(23));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theLimitsHold(Case given) {
        int seeds = SEEDS > 0 ? SEEDS : 6;
        PooledModel model = new PooledModel(Model.of(List.of("a", "b"), given.law.density));
        double[] errors = new double[2];

        List<RunCheck.Bias> biases = new ArrayList<>();
        List<RunCheck.Failures> failures = new ArrayList<>();
        for (int seed = 0; seed < seeds; seed++) {
            Budget budget = new Budget(seed, Workers.ONE, Progress.NONE, 100_000_000, new AtomicLong());
            ChainSet runs = new Replicates(
                            model, given.settings, given.start, given.chains, 10_000_000, budget.on(Budget.Part.CHECK))
                    .ended();
            // The fewest chains are their own reference, as for a dear model.
            Reference pilot = given.chains == Replicates.FEWEST
                    ? ReferenceLaw.ofChains(runs.complete(), CheckReason.PILOT_TOO_DEAR.of())
                    : new Pilot(model, Start.DEFAULT, false, budget.withBudget(400_000)).reference();
            ReferenceLaw reference = new ReferenceLaw(pilot, runs.complete());
            ChainFailures failed = new ChainFailures(runs, reference);
            biases.add(StartupBias.of(model, List.of(), runs, failed.failed.keySet(), reference, budget));
            failures.add(failed.summary());

            for (StanChain chain : runs.chains) {
                errors[0] += (chain.mean(draw -> draw.x()[0]) - given.law.means.get(0)) / given.chains / seeds;
                errors[1] += (chain.mean(draw -> draw.x()[1]) - given.law.means.get(1)) / given.chains / seeds;
            }
        }
        double bias = Math.max(Math.abs(errors[0]) / given.law.sds.get(0), Math.abs(errors[1]) / given.law.sds.get(1));
        double share = failures.stream().mapToDouble(RunCheck.Failures::count).sum() / given.chains / seeds;
        long above = biases.stream().filter(found -> !(found.upper() >= bias)).count();
        long below = biases.stream().filter(found -> found.lower() > bias).count();
        long missed = failures.stream().filter(found -> found.upper() < share).count();
        if (SEEDS > 0) {
            double typical = Statistics.quantile(
                    biases.stream().mapToDouble(RunCheck.Bias::upper).toArray(), 0.5);
            System.out.printf(
                    "%s: bias %.3f, median limit %.3f, misses %d and %d; failing %.3f, misses %d%n",
                    given, bias, typical, above, below, share, missed);
        }
        assertThat(List.of(above, below, missed)).allMatch(misses -> misses <= Math.max(1, seeds / 10));
    }
}
