package org.mixrate.lang.program;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Syntax;

/**
 * The functions of containers, written in Stan. A function starts in the first column of its file, and is parsed when
 * it is first used. The type {@code any} matches every value, {@code array[] any} an array of vectors or matrices, and a name that ends in two underscores is hidden.
 */
final class Library {
    static final String HIDDEN = "__";

    /** The functions of single numbers that take containers too, element by element. */
    static final Set<String> VECTORISED = Set.of(
            "choose",
            "lmgamma",
            "gamma_p",
            "gamma_q",
            "owens_t",
            "bessel_first_kind",
            "bessel_second_kind",
            "modified_bessel_first_kind",
            "modified_bessel_second_kind",
            "log_modified_bessel_first_kind");

    private static final Map<String, String> TEXTS =
            read("containers", "algebra", "densities", "tails", "special", "constraints", "draws");
    private static final Map<String, List<Function>> PARSED = new ConcurrentHashMap<>();

    private Library() {}

    static Set<String> names() {
        return TEXTS.keySet();
    }

    /** All overloads of a name. */
    static List<Function> find(String name) {
        String text = TEXTS.get(name);
        if (text == null) return List.of();
        List<Function> functions = PARSED.get(name);
        if (functions == null) {
            functions =
                    Syntax.library(new Source("functions {" + text + "}", name)).functions();
            PARSED.put(name, functions);
        }
        return functions;
    }

    private static Map<String, String> read(String... files) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (String file : files) {
            String name = "";
            for (String line : resource(file + ".stan").split("\n", -1)) {
                if (line.isEmpty() || line.startsWith("//")) continue;
                if (Character.isLetter(line.charAt(0))) {
                    int bracket = line.indexOf('(', line.startsWith("tuple") ? line.indexOf(')') : 0);
                    name = line.substring(line.lastIndexOf(' ', bracket) + 1, bracket);
                }
                texts.put(name, texts.getOrDefault(name, "") + line + "\n");
            }
        }
        return texts;
    }

    private static String resource(String file) {
        try (InputStream in = Objects.requireNonNull(Library.class.getResourceAsStream(file))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
