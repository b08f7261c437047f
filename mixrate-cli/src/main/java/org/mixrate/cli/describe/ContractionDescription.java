package org.mixrate.cli.describe;

import java.util.List;
import java.util.function.Predicate;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.view.Story;
import org.mixrate.math.Numbers;
import org.mixrate.result.Interval;
import org.mixrate.result.Result;

/** What a profile and a curvature share: both count the places where one step brings two copies of the chain closer. */
public abstract class ContractionDescription<R extends Result> extends Description<R> {
    /** Keeps a want of contraction from passing for a verdict on the chain. */
    protected static final String MAY_CONVERGE = "The chain may converge all the same; see mixrate rate.";

    ContractionDescription(String title, Subject subject, R result) {
        super(title, subject, result);
    }

    protected static long count(List<Interval> brackets, Predicate<Interval> test) {
        return brackets.stream().filter(test).count();
    }

    /** Says how many brackets hold the value at which a step neither contracts nor stretches, and how many are missing. */
    protected static void sayUnjudged(Story story, List<Interval> brackets, double neutral, String noun) {
        long missing = count(brackets, ends -> ends.equals(Interval.ALL));
        long borderline = count(brackets, ends -> ends.lower() <= neutral && neutral <= ends.upper()) - missing;
        String ofAll = " of " + brackets.size() + " " + noun + (brackets.size() == 1 ? "." : "s.");
        if (borderline > 0) story.say("It is too close to call at " + borderline + ofAll);
        if (missing > 0) story.say("There is no figure at " + missing + ofAll);
    }

    static String closer(String what, long closer, String preposition, long all, String noun) {
        String which = all == 1
                ? "this " + noun
                : (closer == 0 ? "any of the " : closer == all ? "all " : Numbers.count(closer) + " of ")
                        + Names.count(all, noun);
        return (closer == 0 ? "One step was not found to bring " : "One step brings ") + what + " " + preposition + " "
                + which + ".";
    }
}
