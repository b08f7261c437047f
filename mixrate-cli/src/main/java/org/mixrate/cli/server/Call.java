package org.mixrate.cli.server;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.command.RunFlags;

/** The parameters of a request to run a command, as the words of a command line and the objects that some stand for. */
final class Call {
    /** A page names longer values by their flag, as they would bury its command line. */
    private static final int LONGEST_SHOWN = 1000;

    private final List<Flag> flags;
    private final List<String> words = new ArrayList<>();
    private final List<String> shown = new ArrayList<>();
    private final Map<String, Json> held = new LinkedHashMap<>();

    Call(Command command, List<Flag> flags, Json params) {
        this.flags = flags;
        add(command.name());
        params.get("operands").words().forEach(this::add);
        for (Json value : params.get("flags").members()) {
            if (value.isAbsent()) continue;
            String name = Keywords.flag(value.name());
            // The parser refuses a flag that the command lacks, with its advice.
            named(name).ifPresentOrElse(flag -> add(flag, value), () -> add(name));
        }
    }

    List<String> words() {
        return words;
    }

    /** The command line that pages and files name. */
    List<String> shown() {
        return shown;
    }

    /** The parsed words, with the objects. */
    Arguments completed(Arguments parsed, Connection connection) {
        RunFlags.check(parsed);
        Map<String, Object> objects = new HashMap<>();
        held.forEach((word, value) -> objects.put(word, HeldValues.read(word, value, connection)));
        Arguments arguments = parsed.holding(objects);
        // A client evaluates one batch at a time, and a function's rounding may depend on how threads divide a batch.
        boolean callsBack = held.values().stream().anyMatch(HeldValues::isFunction);
        return callsBack ? arguments.with(RunFlags.THREADS, List.of("1")) : arguments;
    }

    private Optional<Flag> named(String name) {
        return flags.stream().filter(flag -> flag.name().equals(name)).findAny();
    }

    private void add(String word) {
        words.add(word);
        shown.add(word);
    }

    private void add(Flag flag, Json value) {
        if (!flag.takesValue()) {
            if (value.isTrue()) add(flag.name());
            else named("--no-" + flag.name().substring(2)).ifPresent(opposite -> add(opposite.name()));
            return;
        }
        for (Json use : isSeveral(flag, value) ? value.items() : List.of(value)) {
            String word = word(flag, use);
            add(flag.name());
            words.add(word);
            shown.add(word.length() > LONGEST_SHOWN ? "(" + value.name() + ")" : word);
        }
    }

    /** A flat list is one value of a flag that takes a pair, or a list of numbers. Names may hold commas, and go singly. */
    private static boolean isSeveral(Flag flag, Json value) {
        if (!flag.repeatable() || !(value.value() instanceof List<?> items)) return false;
        if (!flag.label().contains(",") || items.stream().anyMatch(List.class::isInstance)) return true;
        return flag.label().endsWith("...") && !items.stream().allMatch(Number.class::isInstance);
    }

    private String word(Flag flag, Json value) {
        if (value.has(HeldValues.KIND)) {
            String word =
                    "(" + value.name() + (held.containsKey("(" + value.name() + ")") ? " " + held.size() : "") + ")";
            held.put(word, value);
            return word;
        }
        if (value.value() instanceof Map) return text(value);
        if (value.name().equals("mass") && (value.value() instanceof List || value.value() instanceof Number))
            return text(Map.of("inv_metric", value));
        if (value.value() instanceof Boolean && flag.label().matches(".*(FILE|DIR|FOLDER).*"))
            throw new InputException(flag.name() + " is no switch, and needs a name, as in " + flag.example());
        if (!(value.value() instanceof List)) return value.word();
        return joined(value, flag.label().contains(":") ? ":" : ",");
    }

    private static String text(Object value) {
        return new String(Json.bytes(value), StandardCharsets.UTF_8);
    }

    private static String joined(Json value, String separator) {
        if (!(value.value() instanceof List)) return value.word();
        return value.items().stream().map(item -> joined(item, separator)).collect(Collectors.joining(separator));
    }
}
