package org.mixrate.cli.command;

import org.mixrate.result.Verdict;

/** The sentences that give a rate, or say why there is none. */
public final class Verdicts {
    private Verdicts() {}

    /** {@code interval} follows the rate if that is only an estimate, and is else empty. */
    public static String bound(Subject subject, String rate, String interval) {
        return "The chain converges at rate " + rate + interval + ": after n steps from x, its Wasserstein distance to "
                + subject.limit() + " is at most " + (interval.isEmpty() ? "" : "about ") + "C(x)·" + rate + "^n.";
    }

    /** Why a chain, so named, was given no rate. */
    public static String withheld(String name, Verdict verdict, String reason) {
        return (verdict == Verdict.UNDECIDED
                        ? "It is undecided whether the " + name + " has a geometric rate"
                        : "The " + name + " has no geometric rate")
                + ", because " + reason + ".";
    }
}
