package org.mixrate.cli.args;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.mixrate.chain.InputException;

/** The flags that a command was given. A value that its reader refuses is refused in the flag's name. */
public final class Arguments {
    private final Map<String, List<String>> values;

    /** What a client has sent in place of a file, by the word that stands for it. */
    private final Map<String, Object> held;

    Arguments(Map<String, List<String>> values) {
        this(values, Map.of());
    }

    private Arguments(Map<String, List<String>> values, Map<String, Object> held) {
        this.values = values;
        this.held = held;
    }

    /** The same arguments, in which these words stand for objects in memory. */
    public Arguments holding(Map<String, Object> objects) {
        return new Arguments(values, objects);
    }

    /** The object of this type that a flag's value stands for, if there is one. */
    public <T> Optional<T> held(String word, Class<T> type) {
        return Optional.ofNullable(held.get(word)).filter(type::isInstance).map(type::cast);
    }

    public boolean has(Flag flag) {
        return values.containsKey(flag.name());
    }

    public boolean hasAny(List<Flag> flags) {
        return flags.stream().anyMatch(this::has);
    }

    public <T> List<T> all(Flag flag, Function<String, T> reader) {
        List<T> read = new ArrayList<>();
        for (String value : values.getOrDefault(flag.name(), List.of())) {
            read.add(flag.blaming(() -> reader.apply(value)));
        }
        return read;
    }

    public <T> Optional<T> optional(Flag flag, Function<String, T> reader) {
        return has(flag) ? Optional.of(all(flag, reader).get(0)) : Optional.empty();
    }

    public <T> T required(Flag flag, Function<String, T> reader) {
        if (!has(flag)) throw new InputException(flag.name() + " is missing; add it, as in " + flag.example());
        return all(flag, reader).get(0);
    }

    /** Refuses any flag but these, as one that has no bearing on {@code what}. */
    public void refuseAllBut(List<Flag> allowed, String what) {
        Set<String> others = new TreeSet<>(values.keySet());
        for (Flag flag : allowed) others.remove(flag.name());
        if (!others.isEmpty()) {
            throw new InputException(others.iterator().next() + " has no bearing on " + what + "; leave it out");
        }
    }

    /** Refuses the flag if it was given. The words follow its name, as in "has no bearing on…". */
    public void refuse(Flag flag, String why) {
        if (has(flag)) throw new InputException(flag.name() + " " + why);
    }

    /** These arguments with other values for one flag. */
    public Arguments with(Flag flag, List<String> others) {
        Map<String, List<String>> all = new HashMap<>(values);
        all.put(flag.name(), others);
        return new Arguments(all, held);
    }

    /** These arguments less those flags. */
    public Arguments without(List<Flag> flags) {
        Map<String, List<String>> rest = new HashMap<>(values);
        for (Flag flag : flags) rest.remove(flag.name());
        return new Arguments(rest, held);
    }

    public void refuseTogether(Flag one, Flag other) {
        if (has(one) && has(other)) {
            throw new InputException(one.name() + " and " + other.name() + " cannot be combined; keep one of them");
        }
    }
}
