package org.mixrate.cli.describe;

import org.mixrate.result.CurvatureResult;

/** Describes κ(x, y) at some pairs. */
public abstract class CurvatureDescription<R extends CurvatureResult> extends ContractionDescription<R> {
    protected static final String TITLE = "Does one step bring two states closer?";
    protected static final String MEANING = "The curvature κ is the share of their distance that the step takes off";

    protected CurvatureDescription(String title, Subject subject, R curvature) {
        super(title, subject, curvature);
    }

    /** For how many pairs κ is known to be positive. */
    protected long contracting() {
        return count(result.brackets(), kappa -> kappa.lower() > 0);
    }

    /** The sentence with that number. */
    protected String verdict() {
        return verdict(contracting(), result.brackets().size());
    }

    protected static String verdict(long contracting, long pairs) {
        return closer("two copies of the chain closer", contracting, "for", pairs, "pair");
    }
}
