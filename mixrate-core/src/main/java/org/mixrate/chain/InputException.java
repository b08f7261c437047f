package org.mixrate.chain;

/** Input that mixrate refuses. The message names the cause and the likely mend, and is fit to show to a user. */
public class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    /** The refusal of an input, named by {@code what}, that has filled Java's heap. */
    public static InputException outOfMemory(String what) {
        return new InputException(what + " needs more than the "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MB that Java was given; give it more, as in MIXRATE_JAVA_OPTS=-Xmx8g");
    }
}
