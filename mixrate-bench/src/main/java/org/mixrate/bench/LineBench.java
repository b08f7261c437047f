package org.mixrate.bench;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mixrate.Convergence;
import org.mixrate.Tuner;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.result.Burnin;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;

/** Measures mixrate and the baseline in turn, and prints Markdown tables of medians, ranges and ratios. */
public final class LineBench {
    private static final int POINTS = 20_001;
    private static final double[] GRID = IntStream.range(0, POINTS)
            .mapToDouble(i -> -5 + 10.0 * i / (POINTS - 1))
            .toArray();

    private static final String NORMAL = "-x^2/2";
    private static final String WALK = "rwm(step=0.5)";

    private final String launcher;
    private final String python;
    private final String script;
    private final int rounds;

    private LineBench(String launcher, String python, String script, int rounds) {
        this.launcher = launcher;
        this.python = python;
        this.script = script;
        this.rounds = rounds;
    }

    /** Arguments: the launcher, Python, the baseline script, and how many rounds to take. */
    public static void main(String[] args) {
        LineBench bench = new LineBench(args[0], args[1], args[2], Integer.parseInt(args[3]));
        print(
                "Java %s, %d processors. Median (least to most) of %d rounds.",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), bench.rounds);
        bench.rateBesideTheBaseline();
        bench.burninBesideTheBaseline();
        bench.tuningInRates();
    }

    private void rateBesideTheBaseline() {
        Program theirProfile = new Program(python, script, "profile", Integer.toString(POINTS));
        Program theirRate = new Program(python, script, "rate");
        Program ourRate = new Program(launcher, "rate", "--log-density", NORMAL, "--sampler", WALK);
        Supplier<Profile> profile = () -> walk(1).profile(GRID);
        Supplier<Rate> rate = () -> walk(1).rate();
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
        List<Samples> memory =
                Samples.interleaved(rounds, () -> peakMegabytes(ourRate), () -> peakMegabytes(theirRate));
        compare(
                "Peak resident memory, MB",
                memory,
                "under 300 MB",
                memory.get(0).max() < 300);

        print("%n| Warm profile of %d points | One thread, ms | Two threads, ms | Ratio |%n|---|---|---|---|", POINTS);
        List<Samples> threads = Samples.interleaved(
                rounds, () -> Clock.wallMillis(profile), () -> Clock.wallMillis(() -> walk(2).profile(GRID)));
        print("| %s | %s | %s | %.2f |", WALK, threads.get(0), threads.get(1), ratio(threads));
    }

    private void burninBesideTheBaseline() {
        Program theirs = new Program(python, script, "burnin");
        Supplier<Burnin> alone = () -> walk(1).burnin(Start.at(10), Tolerance.of(0.01));
        Supplier<?> bounded = () -> {
            Convergence walk = walk(1);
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
        for (Objective objective : List.of(
                new Objective.Rate(),
                new Objective.Burnin(Start.DEFAULT, Tolerance.DEFAULT),
                new Objective.Precision(Observable.STATE))) {
            Supplier<?> tune = () ->
                    Tuner.on(Formula.logDensity(NORMAL)).withThreads(1).tune(Formula.samplerFamily("rwm"), objective);
            Clock.warmBriefly(tune);
            List<Samples> costs = Samples.interleaved(
                    rounds, () -> Clock.cpuMillis(tune), () -> Clock.cpuMillis(() -> walk(1).rate()));
            compare(
                    "Warm tuning of rwm for " + objective.getClass().getSimpleName() + ", CPU ms",
                    costs,
                    "at most 30",
                    ratio(costs) <= 30);
        }
    }

    /** The chain that the baseline analyses, from its text, so that nothing is cached. */
    private static Convergence walk(int threads) {
        return Convergence.of(Formula.sampler(WALK).on(Formula.logDensity(NORMAL)))
                .withThreads(threads);
    }

    private static double peakMegabytes(Program program) {
        return program.usage(Duration.ofMinutes(1)).orElseThrow().peakMegabytes();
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
