package org.mixrate.cli.view;

import java.util.List;

/**
 * What a page adds to a report's story.
 *
 * @param headline stands before the story's answer; empty if the story's own headline serves
 * @param terms sentences that explain the terms of the story
 * @param sketches at least one, the main picture first
 * @param simulated whether the pictures take random numbers of their own
 */
public record Gallery(String headline, String terms, List<Sketch> sketches, boolean simulated) {
    public static Gallery of(String terms, List<Sketch> sketches) {
        return new Gallery("", terms, sketches, false);
    }

    public static Gallery of(String terms, Sketch... sketches) {
        return of(terms, List.of(sketches));
    }

    /** A picture that is yet to be computed. */
    @FunctionalInterface
    public interface Sketch {
        Picture draw(DrawingBudget budget);
    }
}
