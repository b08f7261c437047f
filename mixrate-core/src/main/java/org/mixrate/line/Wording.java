package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.Chain;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.Numbers;

/** Phrases that several analyses share. */
final class Wording {
    private Wording() {}

    /** Such as "in the left tail" or "near x = 0". */
    static String place(Chain chain, double x) {
        if (Double.isInfinite(x)) return x < 0 ? "in the left tail" : "in the right tail";
        return "near " + chain.describe(x, Numbers.text(x, 9));
    }

    /** The notes that every result about this chain starts with. */
    static List<String> notesOn(LineChain chain) {
        List<String> notes = notesOn(chain.survey());
        if (chain.isBlackBox() && chain.sampler().isEmpty()) {
            notes.add("The transition is a Java function: its derivatives are finite differences, and it is taken to be"
                    + " smooth in x and in its draws. A narrow feature can be missed.");
        }
        if (chain.isChaotic()) {
            notes.add(
                    "The trajectories are chaotic: one step folds thousands of times, and cannot be integrated. A shorter"
                            + " step or path may be; the burn-in can also be simulated, by asking for coupled pairs.");
        }
        return notes;
    }

    /** The notes that every result about this target starts with. */
    static List<String> notesOn(Survey survey) {
        List<String> notes = new ArrayList<>();
        if (survey.isBlackBox()) {
            String cause = survey.target().isUnconstrainedParameter()
                    ? "The model could not be written out as one formula, so it is a black box:"
                    : "The target is a Java function: its derivatives are finite differences, and";
            notes.add(cause + " its mass was sought"
                    + " by probing, at points 0.5% apart from 1e-12 to 1e12 and a factor 2 apart beyond. A narrower"
                    + " mode, or a tail past the point where the function underflows, can be missed.");
        }
        return notes;
    }
}
