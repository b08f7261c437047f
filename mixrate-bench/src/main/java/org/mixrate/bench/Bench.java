package org.mixrate.bench;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mixrate.Convergence;
import org.mixrate.lang.Formula;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;

/** Measures mixrate and the baseline in turn, and prints Markdown tables of medians, ranges and ratios. */
public final class Bench {
    private static final int POINTS = 20_001;
    private static final double[] GRID = IntStream.range(0, POINTS)
            .mapToDouble(i -> -5 + 10.0 * i / (POINTS - 1))
            .toArray();

    /** The chain that the baseline analyses. */
    private static final Case WALK = new Case("-x^2/2", "rwm(step=0.5)");

    private static final List<Case> CASES = List.of(
            WALK,
            new Case("-x^2/2", "mala(step=1)"),
            new Case("-x^2/2", "hmc(step=0.25, leapfrogs=4)"),
            new Case("-abs(x)", "rwm(step=1)"),
            new Case("log_sum_exp(-(x-2)^2/2, -(x+2)^2/2)", "rwm(step=1)"),
            new Case("-x^4/4", "mala(step=0.3)"));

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
        bench.besideTheBaseline();
        bench.otherChains();
    }

    private void besideTheBaseline() {
        Program theirProfile = new Program(python, script, "profile", Integer.toString(POINTS));
        Program theirRate = new Program(python, script, "rate");
        Program ourRate = new Program(launcher, "rate", "--target", "normal(0, 1)", "--sampler", WALK.sampler());
        Supplier<Profile> profile = () -> WALK.profile(1);
        Supplier<Rate> rate = () -> WALK.rate(1);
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

        print("%n| Measure | mixrate | Baseline | Ratio | Target | Met |%n|---|---|---|---|---|---|");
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
                rounds, () -> Clock.wallMillis(profile), () -> Clock.wallMillis(() -> WALK.profile(2)));
        print("| %s | %s | %s | %.2f |", WALK, threads.get(0), threads.get(1), ratio(threads));
    }

    private void otherChains() {
        print("%n| Rate of | API, one thread, ms | API, two threads, ms | Command, ms |%n|---|---|---|---|");
        for (Case chain : CASES) {
            Program command =
                    new Program(launcher, "rate", "--log-density", chain.logDensity(), "--sampler", chain.sampler());
            Clock.warm(() -> chain.rate(1));
            List<Samples> times = Samples.interleaved(
                    rounds,
                    () -> Clock.wallMillis(() -> chain.rate(1)),
                    () -> Clock.wallMillis(() -> chain.rate(2)),
                    command::wallMillis);
            print("| %s | %s | %s | %s |", chain, times.get(0), times.get(1), times.get(2));
        }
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

    /** A chain as text. Every call starts from the text, so nothing is cached. */
    private record Case(String logDensity, String sampler) {
        Rate rate(int threads) {
            return convergence(threads).rate();
        }

        Profile profile(int threads) {
            return convergence(threads).profile(GRID);
        }

        private Convergence convergence(int threads) {
            return Convergence.of(Formula.sampler(sampler).on(Formula.logDensity(logDensity)))
                    .withThreads(threads);
        }

        @Override
        public String toString() {
            return "`" + sampler + "` on `" + logDensity + "`";
        }
    }
}
