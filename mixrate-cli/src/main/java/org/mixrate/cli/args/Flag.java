package org.mixrate.cli.args;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.mixrate.chain.InputException;

/**
 * An option of a command.
 *
 * @param label what stands for its value in the help; empty if it takes none. The shell completes names of
 *     files if it contains FILE, and of folders if it is DIR
 * @param sample a value that messages show as an example
 * @param offers the values that the shell completes
 */
public record Flag(String name, String label, String sample, boolean repeatable, String help, List<String> offers) {
    public static Flag toggle(String name, String help) {
        return new Flag(name, "", "", false, help, List.of());
    }

    public static Flag single(String name, String label, String sample, String help) {
        return new Flag(name, label, sample, false, help, List.of());
    }

    public static Flag repeated(String name, String label, String sample, String help) {
        return new Flag(name, label, sample, true, help, List.of());
    }

    public Flag offering(List<String> values) {
        return new Flag(name, label, sample, repeatable, help, values);
    }

    /** Offers the names of these constants, in lower case. */
    public Flag offering(Enum<?>[] constants) {
        String[] names = new String[constants.length];
        for (int i = 0; i < names.length; i++) names[i] = constants[i].name().toLowerCase(Locale.ROOT);
        return offering(List.of(names));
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
