package org.mixrate.cli.picture;

/** Sentences that explain a term to a statistician who has not met it. */
public final class Glossary {
    public static final String WASSERSTEIN =
            "The Wasserstein distance between two laws is the most by which they can differ on"
                    + " the mean of any function whose slope is at most 1.";
    public static final String CONTRACTION =
            "W(x) is the factor by which one step shrinks the distance between two copies of"
                    + " the chain started close to x.";
    public static final String WORK =
            "A unit of work is one evaluation of the gradient, or of the density for a sampler that"
                    + " needs no gradient.";

    private Glossary() {}
}
