package org.mixrate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One command line, run in this process. */
record Run(int status, String out, String err) {
    static final String WALK = " --target 'normal(0, 1)' --sampler 'rwm(step=0.5)'";

    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

    static Run of(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(words(line), out, err);
        return new Run(status, out.toString(UTF_8), withoutProgress(err.toString(UTF_8)));
    }

    /** Whether progress shows depends on the machine's load. */
    private static String withoutProgress(String err) {
        return err.replaceAll("(?m)^" + Ticker.OPENING + ".*\\R", "");
    }

    /** Splits as a shell would, for single quotes around whole words. */
    static List<String> words(String line) {
        return WORD.matcher(line)
                .results()
                .map(word -> word.group(word.group(1) == null ? 0 : 1))
                .toList();
    }

    static Run answered(String line) {
        Run run = of(line);
        assertThat(run.status).as("%s: %s", line, run.err).isZero();
        return run;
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
