package org.mixrate.chain;

/** Input that mixrate refuses. The message names the cause and the likely mend, and is fit to show to a user. */
public class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }
}
