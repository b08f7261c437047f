package org.mixrate.bench;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mixrate.Convergence;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.result.Burnin;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;

/** Measures mixrate and the baseline in turn, and prints Markdown tables of medians, ranges and ratios. */
public final class Bench {
    private static final int POINTS = 20_001;
    private static final double[] GRID = IntStream.range(0, POINTS)
            .mapToDouble(i -> -5 + 10.0 * i / (POINTS - 1))
            .toArray();

    private static final String NORMAL = "-x^2/2";
    private static final String TWO_MODES = "log_sum_exp(-(x-2)^2/2, -(x+2)^2/2)";

    /** The chain that the baseline analyses. */
    private static final Case<Convergence> WALK = Case.sampled(NORMAL, "rwm(step=0.5)");

    private static final Case<Convergence> CIRCLE = Case.onTheCircle("2 * cos(x)", "rwm(step=1)");

    private static final List<Case<?>> CASES = List.of(
            Case.rate(WALK),
            Case.rate(Case.sampled(NORMAL, "mala(step=1)")),
            Case.rate(Case.sampled(NORMAL, "hmc(step=0.25, leapfrogs=4)")),
            Case.rate(Case.sampled("-abs(x)", "rwm(step=1)")),
            Case.rate(Case.sampled(TWO_MODES, "rwm(step=1)")),
            Case.rate(Case.sampled("-x^4/4", "mala(step=0.3)")),
            Case.rate(Case.written("real y = normal_rng(0.9 * x, 0.4); x = normal_rng(0.9 * y, 0.4);")),
            Case.rate(CIRCLE),
            Case.burnin(WALK, "100", 0.01),
            Case.burnin(Case.sampled(NORMAL, "rwm(step=0.003)"), "3", 0.01),
            Case.burnin(Case.written("x = normal_rng(0.9 * x, 1);"), "10", 0.01),
            Case.burnin(CIRCLE, "3", 0.01),
            Case.runLength(WALK, "x > 1"),
            Case.tune(NORMAL, "hmc(leapfrogs=3)", "rate"));

    /** The cases have no target to meet, so they get fewer rounds. */
    private static final int MOST_CASE_ROUNDS = 3;

    private final String launcher;
    private final String python;
    private final String script;
    private final int rounds;

    private Bench(String launcher, String python, String script, int rounds) {
        this.launcher = launcher;
        this.python = python;
        this.script = script;
        this.rounds = rounds;
    }

    /** Arguments: the launcher, Python, the baseline script, and how many rounds to take. */
    public static void main(String[] args) {
        Bench bench = new Bench(args[0], args[1], args[2], Integer.parseInt(args[3]));
        print(
                "Java %s, %d processors. Median (least to most) of %d rounds.",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), bench.rounds);
        bench.rateBesideTheBaseline();
        bench.burninBesideTheBaseline();
        bench.tuningInRates();
        bench.otherCases();
    }

    private void rateBesideTheBaseline() {
        Program theirProfile = new Program(python, script, "profile", Integer.toString(POINTS));
        Program theirRate = new Program(python, script, "rate");
        Program ourRate = Case.rate(WALK).command(launcher);
        Supplier<Profile> profile = () -> WALK.on(1).profile(GRID);
        Supplier<Rate> rate = () -> WALK.on(1).rate();
        print(
                "Largest W: %.6f, baseline %.6f. Rate: %.6f, baseline %.6f.",
                profile.get().points().stream()
                        .mapToDouble(point -> point.figures().orElseThrow().w())
                        .max()
                        .orElseThrow(),
                theirProfile.reported("answer"),
                rate.get().rate().orElseThrow(),
                theirRate.reported("answer"));
        Clock.warm(profile);
        Clock.warm(rate);

        heading("mixrate", "Baseline");
        List<Samples> speeds = Samples.interleaved(
                rounds, () -> POINTS / Clock.cpuMillis(profile), () -> POINTS / (1e3 * theirProfile.reported("cpu_s")));
        compare("Warm profile, thousand points per CPU second", speeds, "at least 10", ratio(speeds) >= 10);
        List<Samples> warm =
                Samples.interleaved(rounds, () -> Clock.cpuMillis(rate), () -> 1e3 * theirRate.reported("cpu_s"));
        compare("Warm rate, CPU ms", warm, "at most 10", ratio(warm) <= 10);
        List<Samples> whole = Samples.interleaved(rounds, ourRate::wallMillis, theirRate::wallMillis);
        compare("Whole rate process, ms", whole, "at most 1.5", ratio(whole) <= 1.5);
        List<Samples> memory = Samples.interleaved(rounds, ourRate::peakMegabytes, theirRate::peakMegabytes);
        compare(
                "Peak resident memory, MB",
                memory,
                "under 300 MB",
                memory.get(0).max() < 300);

        print("%n| Warm profile of %d points | One thread, ms | Two threads, ms | Ratio |%n|---|---|---|---|", POINTS);
        List<Samples> threads = Samples.interleaved(
                rounds,
                () -> Clock.wallMillis(profile),
                () -> Clock.wallMillis(() -> WALK.on(2).profile(GRID)));
        print("| %s | %s | %s | %.2f |", WALK, threads.get(0), threads.get(1), ratio(threads));
    }

    private void burninBesideTheBaseline() {
        Program theirs = new Program(python, script, "burnin");
        Case<Burnin> burnin = Case.burnin(WALK, "10", 0.01);
        Supplier<Burnin> alone = () -> burnin.on(1);
        Supplier<?> bounded = () -> {
            Convergence walk = WALK.on(1);
            return walk.bound(walk.burnin(Start.at(10), Tolerance.of(0.01)));
        };
        print("%nBurn-in: %d, baseline %.0f.", alone.get().steps().orElseThrow(), theirs.reported("answer"));
        Clock.warm(alone);
        Clock.warmBriefly(bounded);
        List<Samples> speeds = Samples.interleaved(
                rounds,
                () -> 1e3 / Clock.cpuMillis(alone),
                () -> 1 / theirs.reported("cpu_s"),
                () -> 1e3 / Clock.cpuMillis(bounded));
        heading("mixrate", "Baseline");
        compare("Warm burn-in, calls per CPU second", speeds, "at least 5", ratio(speeds) >= 5);
        print(
                "| The same with its bound, which the baseline lacks | %s | %s | %.2f | | |",
                speeds.get(2),
                speeds.get(1),
                speeds.get(2).median() / speeds.get(1).median());
    }

    private void tuningInRates() {
        heading("tune", "rate");
        for (String objective : List.of("rate", "burnin", "precision")) {
            Case<?> tune = Case.tune(NORMAL, "rwm", objective);
            Clock.warmBriefly(() -> tune.on(1));
            List<Samples> costs = Samples.interleaved(
                    rounds,
                    () -> Clock.cpuMillis(() -> tune.on(1)),
                    () -> Clock.cpuMillis(() -> WALK.on(1).rate()));
            compare("Warm tuning of rwm for " + objective + ", CPU ms", costs, "at most 30", ratio(costs) <= 30);
        }
    }

    private void otherCases() {
        int few = Math.min(rounds, MOST_CASE_ROUNDS);
        print("%n| %d rounds of | API, one thread, ms | API, two threads, ms | Command, ms |%n|---|---|---|---|", few);
        for (Case<?> question : CASES) {
            Clock.warmBriefly(() -> question.on(1));
            List<Samples> times = Samples.interleaved(
                    few,
                    () -> Clock.wallMillis(() -> question.on(1)),
                    () -> Clock.wallMillis(() -> question.on(2)),
                    question.command(launcher)::wallMillis);
            print("| %s | %s | %s | %s |", question, times.get(0), times.get(1), times.get(2));
        }
    }

    private static void heading(String measured, String yardstick) {
        print("%n| Measure | %s | %s | Ratio | Target | Met |%n|---|---|---|---|---|---|", measured, yardstick);
    }

    private static void compare(String measure, List<Samples> sides, String target, boolean met) {
        print(
                "| %s | %s | %s | %.2f | %s | %s |",
                measure, sides.get(0), sides.get(1), ratio(sides), target, met ? "yes" : "NO");
    }

    private static double ratio(List<Samples> sides) {
        return sides.get(0).median() / sides.get(1).median();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its library.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
