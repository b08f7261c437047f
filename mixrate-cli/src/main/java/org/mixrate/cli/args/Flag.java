package org.mixrate.cli.args;

import java.util.function.Supplier;
import org.mixrate.chain.InputException;

/**
 * An option of a command.
 *
 * @param label what stands for its value in the help; empty if it takes none
 * @param sample a value that messages show as the mend
 */
public record Flag(String name, String label, String sample, boolean repeatable, String help) {
    public static Flag toggle(String name, String help) {
        return new Flag(name, "", "", false, help);
    }

    public static Flag single(String name, String label, String sample, String help) {
        return new Flag(name, label, sample, false, help);
    }

    public static Flag repeated(String name, String label, String sample, String help) {
        return new Flag(name, label, sample, true, help);
    }

    public boolean takesValue() {
        return !label.isEmpty();
    }

    /** The flag in use, as one would type it. */
    public String example() {
        return name + " " + Shell.quote(sample);
    }

    /** Does work that depends on this flag's value, and puts the flag's name before a refusal. */
    public <T> T blaming(Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException refusal) {
            throw new InputException(name + ": " + refusal.getMessage());
        }
    }
}
