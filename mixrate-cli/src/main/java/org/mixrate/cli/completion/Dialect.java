package org.mixrate.cli.completion;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.args.Shell;

/** A shell. Each has a template of its name, in which every {@code {{field}}} becomes one quoted word. */
public enum Dialect {
    BASH,
    ZSH,
    FISH,
    POWERSHELL;

    public String script(List<Verb> verbs) throws IOException {
        try (Reader template = new InputStreamReader(
                Objects.requireNonNull(Dialect.class.getResourceAsStream(this + ".mustache")),
                StandardCharsets.UTF_8)) {
            return Mustache.compiler()
                    .withEscaper(this::quote)
                    .compile(template)
                    .execute(Map.of("verbs", verbs.stream().map(Dialect::fields).toList()));
        }
    }

    private String quote(String word) {
        return this == POWERSHELL ? "'" + word.replace("'", "''") + "'" : Shell.quote(word);
    }

    private static Map<String, Object> fields(Verb verb) {
        return Map.of(
                "verb", verb.name(),
                "summary", verb.summary(),
                "flags", verb.flags().stream().map(Dialect::fields).toList(),
                "operands", verb.operands());
    }

    private static Map<String, Object> fields(Flag flag) {
        return Map.of(
                "flag", flag.name(),
                "undashed", flag.name().substring("--".length()),
                "help", flag.help(),
                "takesValue", flag.takesValue(),
                "offers", flag.offers(),
                "takesFile", flag.label().contains("FILE"),
                "takesFolder", flag.label().equals("DIR"));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
