package org.mixrate.cli.args;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Names;

/** Reads the name of a file from a flag. */
public final class FileName {
    private static final Pattern JSON_OBJECT = Pattern.compile("\\s*\\{\\s*[\"}]");

    private FileName() {}

    /** Whether the text is a JSON object, given in place of the name of a file that holds one. */
    public static boolean isJson(String text) {
        return JSON_OBJECT.matcher(text).lookingAt();
    }

    public static Path read(String name) {
        if (name.isEmpty()) throw new InputException("the name is empty");
        try {
            return Path.of(name);
        } catch (InvalidPathException invalid) {
            throw new InputException(Names.quote(name) + " is not a valid name of a file; choose another");
        }
    }
}
