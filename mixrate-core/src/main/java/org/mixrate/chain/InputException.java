package org.mixrate.chain;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Input that mixrate refuses. The message names the cause and the likely mend, and is fit to show to a user. */
public class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    /** The refusal of a file that could not be read. */
    public static InputException unreadable(Path file, IOException failure) {
        String cause = failure instanceof NoSuchFileException
                ? "there is no such file"
                : failure instanceof AccessDeniedException
                        ? "there is no permission to read it"
                        : "it cannot be read: " + failure.getMessage();
        return new InputException(file + ": " + cause);
    }

    /** The refusal of an input, named by {@code what}, that has filled Java's heap. */
    public static InputException outOfMemory(String what) {
        return new InputException(what + " needs more than the "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MB that Java was given; give it more, as in MIXRATE_JAVA_OPTS=-Xmx8g");
    }
}
