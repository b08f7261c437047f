package org.mixrate.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.mixrate.Convergence;
import org.mixrate.Tuner;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.result.Burnin;
import org.mixrate.result.Rate;
import org.mixrate.result.RunLength;
import org.mixrate.result.Tuning;

/**
 * One question, as a command and as a call. Every call starts from the text, so nothing is cached.
 *
 * @param words the command's arguments
 * @param call given the number of threads
 */
record Case<T>(List<String> words, IntFunction<T> call) {
    static Case<Convergence> sampled(String logDensity, String sampler) {
        return sampled(logDensity, Support.LINE, sampler, List.of());
    }

    static Case<Convergence> onTheCircle(String logDensity, String sampler) {
        return sampled(logDensity, Support.CIRCLE, sampler, List.of("--support", "circle"));
    }

    private static Case<Convergence> sampled(String logDensity, Support support, String sampler, List<String> more) {
        return new Case<>(
                joined(List.of("--log-density", logDensity, "--sampler", sampler), more),
                threads -> Convergence.of(Formula.sampler(sampler).on(Formula.logDensity(logDensity, support)))
                        .withThreads(threads));
    }

    static Case<Convergence> written(String update) {
        return new Case<>(
                List.of("--update", update),
                threads -> Convergence.of(Chain.of(Formula.update(update))).withThreads(threads));
    }

    static Case<Rate> rate(Case<Convergence> chain) {
        return chain.ask("rate", Convergence::rate);
    }

    /** The call leaves out the bound, which the command adds. */
    static Case<Burnin> burnin(Case<Convergence> chain, String start, double tolerance) {
        return chain.ask(
                "burnin",
                convergence -> convergence.burnin(Formula.start(start), Tolerance.of(tolerance)),
                "--start",
                start,
                "--tolerance",
                Double.toString(tolerance));
    }

    static Case<RunLength> runLength(Case<Convergence> chain, String of) {
        return chain.ask(
                "runlength",
                convergence -> convergence.runLength(Formula.observable(of, Support.LINE), 0.01),
                "--of",
                of,
                "--error",
                "0.01");
    }

    /** With the objective's defaults. */
    static Case<Tuning> tune(String logDensity, String family, String objective) {
        Objective aim = switch (objective) {
            case "burnin" -> new Objective.Burnin(Start.DEFAULT, Tolerance.DEFAULT);
            case "precision" -> new Objective.Precision(Observable.STATE);
            default -> new Objective.Rate();
        };
        return new Case<>(
                List.of("tune", "--log-density", logDensity, "--sampler", family, "--objective", objective),
                threads -> Tuner.on(Formula.logDensity(logDensity))
                        .withThreads(threads)
                        .tune(Formula.samplerFamily(family), aim));
    }

    private <A> Case<A> ask(String command, Function<T, A> question, String... flags) {
        return new Case<>(
                joined(joined(List.of(command), words), List.of(flags)),
                threads -> question.apply(call.apply(threads)));
    }

    private static List<String> joined(List<String> first, List<String> second) {
        List<String> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }

    T on(int threads) {
        return call.apply(threads);
    }

    Program command(String launcher) {
        return new Program(joined(List.of(launcher), words).toArray(new String[0]));
    }

    @Override
    public String toString() {
        return "`" + String.join(" ", words) + "`";
    }
}
