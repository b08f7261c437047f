package org.mixrate.io;

import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Names;

/** A line of a file that is neither blank nor a comment, with its number from 1. */
record Line(long number, String text) {
    InputException refusal(String cause) {
        return refusal(number, cause);
    }

    static InputException refusal(long number, String cause) {
        return new InputException("line " + number + ": " + cause);
    }

    String skippedAsTitle() {
        return "Line " + number + ", " + quoted() + ", was skipped as a title.";
    }

    String quoted() {
        return Names.quote(text.strip().replace('\t', ' '));
    }
}
