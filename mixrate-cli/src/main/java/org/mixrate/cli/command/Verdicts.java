package org.mixrate.cli.command;

import org.mixrate.chain.finite.Names;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.Verdict;

/** The sentences that open an answer, for every kind of chain. They use no term that only mixrate would have taught. */
public final class Verdicts {
    /** Rounding should not give a rate of 0.5 two steps to halve in. */
    private static final double ROUNDING = 1e-6;

    public static final String MAY_CONVERGE = " The chain may converge all the same; see mixrate rate.";

    private Verdicts() {}

    /** {@code interval} follows the rate if that is only an estimate, and is else empty. */
    public static String bound(Subject subject, Value.Figure rate, String interval) {
        double halving = Math.ceil(Math.log(0.5) / Math.log(rate.value()) - ROUNDING);
        return "The chain converges at rate " + rate.text() + interval
                + (subject.biased() ? ", but not to the target" : "")
                + ": in the long run, the effect of its start at least halves "
                + (halving > 1 ? "every " + Digits.steps(halving) : "with every step")
                + ". After n steps from x, its Wasserstein distance to " + subject.limit() + " is at most "
                + (interval.isEmpty() ? "" : "about ") + "C(x)·" + rate.text() + "^n.";
    }

    /** The advice that opens a burn-in, and the start of the next sentence. {@code start} may be empty. */
    public static String discard(long steps, String start) {
        String advice = steps == 0
                ? "No steps need to be discarded."
                : steps == 1 ? "Discard the first step." : "Discard the first " + Digits.steps((double) steps) + ".";
        return advice
                + (start.isEmpty() ? " The chain" : " From " + start + ", the chain")
                + (steps == 0 ? " stays" : " then stays");
    }

    /**
     * At how many points two copies of the chain that start close together are known to draw closer. {@code manner} is a
     * phrase after a space, such as " in every direction", or empty.
     */
    public static String nearbyCopies(long closer, long points, String noun, String manner) {
        return closer("two nearby copies of the chain closer" + manner, closer, "at", points, noun);
    }

    /** The same for copies that start from the two states of a pair. */
    public static String pairedCopies(long closer, long pairs) {
        return closer("two copies of the chain closer", closer, "for", pairs, "pair");
    }

    /** A sentence, after a space, that keeps a count of 0 from passing for a verdict on the chain. */
    public static String ifNone(long closer) {
        return closer == 0 ? MAY_CONVERGE : "";
    }

    private static String closer(String what, long closer, String preposition, long all, String noun) {
        String which = all == 1
                ? "this " + noun
                : (closer == 0 ? "any of the " : closer == all ? "all " : Numbers.count(closer) + " of ")
                        + Names.count(all, noun);
        return (closer == 0 ? "One step was not found to bring " : "One step brings ") + what + " " + preposition + " "
                + which + ".";
    }

    /** Why a chain, so named, was given no rate. */
    public static String withheld(String name, Verdict verdict, String reason) {
        return (verdict == Verdict.UNDECIDED
                        ? "It is undecided whether the " + name + " has a geometric rate"
                        : "The " + name + " has no geometric rate")
                + ", because " + reason + ".";
    }
}
