package org.mixrate.cli.describe;

import org.mixrate.cli.view.Fields;

/**
 * A chain as the descriptions speak of it, whatever its kind.
 *
 * @param text how it was read
 * @param read the same as the fields that open a report
 * @param goal what it is meant to reach, such as "the target"
 * @param biased whether it reaches another law than that
 * @param means what a W1 distance bounds, such as "the mean is"
 * @param defaultStart which start is taken if none is given
 * @param measured how distance is measured, as a clause that can follow "and"; empty if that goes without saying
 */
public record Subject(
        String text, Fields read, String goal, boolean biased, String means, String defaultStart, String measured) {

    /** For a question that says nothing of where a chain goes. */
    public static Subject plain(String text, Fields read) {
        return new Subject(text, read, "the target", false, "", "", "");
    }

    /** A copy of {@link #read}, to add a result to. */
    public Fields fields() {
        return new Fields().addAll(read);
    }

    /** What it does reach. */
    public String limit() {
        return biased ? "its stationary law (which is not the target)" : goal;
    }

    /** The sentence that names a chain. A written update brings its own last mark. */
    public static String naming(String chain) {
        return "Chain: " + chain + (chain.endsWith(";") ? "" : ".");
    }
}
