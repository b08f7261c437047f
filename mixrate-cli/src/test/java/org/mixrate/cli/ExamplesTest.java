package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.cli.docs.Listing;
import org.mixrate.cli.docs.Quotation;
import org.mixrate.cli.docs.Snippet;

/** Runs every example of the README and the docs. A block that is of no known kind fails, so that none is missed. */
class ExamplesTest {
    private static final Pattern MIXRATE = Pattern.compile("(?:bin/)?mixrate (.*)");
    private static final Pattern BUILDING = Pattern.compile("(mvn|git|cd|tar|unzip) .*|(\\.ci|mixrate-bench)/.*|#.*");
    private static final Pattern MATHEMATICS = Pattern.compile("[≤∫Σ′ρ→⊂ℓ]");

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @MethodSource("org.mixrate.cli.docs.Listing#all")
    void itRunsAsShown(Listing listing) throws Exception {
        String text = listing.text();
        switch (listing.label()) {
            case "console" -> session(text);
            case "sh" -> commands(listing);
            case Listing.INDENTED -> {
                if (!MATHEMATICS.matcher(text).find()) commands(listing);
            }
            case "java" -> Snippet.run(text, folder);
            case "stan" -> program(listing);
            case "text matrix" -> Run.answered("rate --matrix " + file("p.csv", text));
            case "text edges" -> Run.answered("curvature --graph " + file("edges.txt", text));
            // .ci/clients-test runs those of these two pages.
            case "python" -> assertThat(listing.place()).startsWith("python.md:");
            case "r" -> assertThat(listing.place()).startsWith("r.md:");
            case "java excerpt", "stan excerpt" -> excerpt(text);
            default ->
                assertThat(listing.label())
                        .as("the label of a block that is no example")
                        .isEqualTo("text");
        }
    }

    /** Each command, and the opening of its answer or its refusal. */
    private static void session(String text) {
        assertThat(text).startsWith("$ ");
        for (String turn : text.substring(2).replace("\\\n", "").split("\n\\$ ", -1)) {
            String[] parts = turn.split("\n", 2);
            command(parts[0], Optional.of(parts[1]));
        }
    }

    private static void commands(Listing listing) {
        List<String> lines = listing.text()
                .replace("\\\n", "")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        for (int i = 0; i < lines.size(); i++)
            command(
                    lines.get(i),
                    i + 1 < lines.size() ? Optional.empty() : listing.next().map(Listing::text));
    }

    private static void command(String line, Optional<String> shown) {
        if (BUILDING.matcher(line).matches()) return;
        Matcher mixrate = MIXRATE.matcher(line);
        assertThat(mixrate.matches())
                .as("whether '%s' is a command of mixrate or of its build", line)
                .isTrue();
        Run run = Run.example(mixrate.group(1));
        boolean refused = shown.orElse("").startsWith("mixrate: ");
        assertThat(run.status()).as("%s: %s", line, run.err()).isEqualTo(refused ? Main.BAD_INPUT : Main.ANSWERED);
        String printed = (refused ? run.err() : run.out()).replace("../examples/", "examples/");
        assertThat(printed).isNotBlank();
        shown.ifPresent(quoted -> Quotation.assertOpens(quoted, printed));
    }

    /** A Stan program or a .chain file, with its data; or the statements of an update. */
    private void program(Listing listing) throws IOException {
        String text = listing.text();
        if (!text.contains("parameters {")) {
            Run.answered("profile --at 0.5 --update '" + text + "'");
            return;
        }
        String data = listing.next().isPresent()
                ? " --data " + file("data.json", listing.next().get().text())
                : "";
        boolean written = text.contains("update {");
        Run.answered(
                (written ? "sample --model " : "inspect --model ") + file(written ? "m.chain" : "m.stan", text) + data);
    }

    /** Some source file must hold it, white space aside. An ellipsis stands for any text. */
    private static void excerpt(String text) throws IOException {
        Pattern pattern = Pattern.compile(
                Stream.of(squeezed(text).split("…", -1)).map(Pattern::quote).collect(Collectors.joining(".*?")));
        try (Stream<Path> modules = Files.list(Path.of(".."))) {
            for (Path sources : modules.map(module -> module.resolve("src"))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (Stream<Path> files = Files.walk(sources)) {
                    for (Path file : files.filter(name -> name.toString().matches(".*\\.(java|stan)"))
                            .toList()) {
                        if (pattern.matcher(squeezed(Files.readString(file))).find()) return;
                    }
                }
            }
        }
        throw new AssertionError("no source holds " + text);
    }

    private static String squeezed(String text) {
        return text.replaceAll("\\s+", "");
    }

    private String file(String name, String text) throws IOException {
        return "'" + Files.writeString(folder.resolve(name), text + "\n") + "'";
    }
}
