package org.mixrate.cli.args;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Names;

/** Reads the name of a file from a flag. */
public final class FileName {
    private FileName() {}

    public static Path read(String name) {
        if (name.isEmpty()) throw new InputException("the name is empty");
        try {
            return Path.of(name);
        } catch (InvalidPathException invalid) {
            throw new InputException(Names.quote(name) + " is not a valid name of a file; choose another");
        }
    }
}
