package org.mixrate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Parser;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.view.Report;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One command line, run in this process. */
record Run(int status, String out, String err) {
    static final String WALK = " --target 'normal(0, 1)' --sampler 'rwm(step=0.5)'";

    /** Where the examples of the help and the docs write their files. */
    static final Path WRITTEN = newFolder();

    private static final Set<String> WRITING = Set.of("--report", "--plot", "--output", "--prove");
    private static final Map<List<String>, Run> KNOWN = new HashMap<>();

    private static Path newFolder() {
        try {
            return Files.createTempDirectory(Path.of("target"), "examples");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static Run of(String line) {
        return of(words(line));
    }

    /** As it would be typed at the root of the checkout. Whichever tests ask for it, it is run once. */
    static synchronized Run example(String line) {
        List<String> words = new ArrayList<>(words(line));
        for (int i = 1; i < words.size(); i++) {
            if (words.get(i).startsWith("examples/")) words.set(i, "../" + words.get(i));
            if (WRITING.contains(words.get(i - 1)))
                words.set(
                        i, WRITTEN.resolve(Path.of(words.get(i)).getFileName()).toString());
        }
        return KNOWN.computeIfAbsent(words, Run::of);
    }

    private static Run of(List<String> words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(words, out, err);
        return new Run(status, out.toString(UTF_8), withoutProgress(err.toString(UTF_8)));
    }

    /** Whether progress shows depends on the machine's load. */
    private static String withoutProgress(String err) {
        return err.replaceAll("(?m)^" + Ticker.OPENING + ".*\\R", "");
    }

    /** Splits as a shell would, for single quotes around whole words. */
    static List<String> words(String line) {
        return Shell.words(line);
    }

    /** A line that has to do with no file of a test's own is run once. */
    static Run answered(String line) {
        boolean pure = !line.contains(System.getProperty("java.io.tmpdir"))
                && WRITING.stream().noneMatch(line::contains);
        Run run = pure ? example(line) : of(line);
        assertThat(run.status).as("%s: %s", line, run.err).isZero();
        return run;
    }

    /** The report of a line that has no flags for views or files. */
    static Report report(String line) {
        List<String> words = words(line.replace(" examples/", " ../examples/"));
        Command command = Commands.named(words.get(0));
        Arguments arguments = new Parser(command.name(), command.flags())
                .parse(words.subList(1, words.size()), command.operand(), flag -> Optional.empty());
        return command.run(arguments, doing -> {});
    }

    static JsonNode json(String line) {
        Run run = answered(line + " --json");
        assertThat(run.err).isEmpty();
        return JsonMapper.builder()
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build()
                .readTree(run.out);
    }

    static List<Double> column(JsonNode rows, String key) {
        return rows.valueStream().map(row -> row.get(key).asDouble()).toList();
    }

    /** Standard output with its wrapping and alignment undone. */
    String prose() {
        return out.replaceAll("\\s+", " ");
    }
}
