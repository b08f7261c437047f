package org.mixrate.cli.view;

import java.util.List;

/**
 * What a page adds to a report's story.
 *
 * @param subject the chain or target, as it was read
 * @param headline the answer without technical terms; empty if the story opens with it
 * @param terms sentences that explain the terms of the story
 * @param sketches at least one, the main picture first
 * @param simulated whether the pictures take random numbers of their own
 */
public record Gallery(
        String title, String subject, String headline, String terms, List<Sketch> sketches, boolean simulated) {
    public Gallery(String title, String subject, String headline, String terms, List<Sketch> sketches) {
        this(title, subject, headline, terms, sketches, false);
    }

    /** A picture that is yet to be computed. */
    @FunctionalInterface
    public interface Sketch {
        Picture draw(DrawingBudget budget);
    }
}
