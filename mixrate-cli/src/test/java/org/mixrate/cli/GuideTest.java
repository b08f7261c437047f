package org.mixrate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each console block of the guides is a command and the opening of its output. */
class GuideTest {
    private static final Pattern BLOCK =
            Pattern.compile("```console\\n\\$ bin/mixrate (.*?[^\\\\])\\n(.*?)```", Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("\\d+(,\\d{3})*(\\.\\d+)?(e-?\\d+)?");

    /** A search may end a little elsewhere on another platform. */
    private static final double SLACK = 0.01;

    static List<Arguments> blocks() throws IOException {
        return BLOCK.matcher(
                        Files.readString(Path.of("../docs/guide.md")) + Files.readString(Path.of("../docs/finite.md")))
                .results()
                .map(block -> Arguments.of(
                        block.group(1).replace("\\\n", "").replace(" examples/", " ../examples/"), block.group(2)))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("blocks")
    void theQuotedAnswerIsWhatTheCommandPrints(String line, String quoted) {
        String printed = Run.answered(line).out();
        assertThat(quoted).isNotBlank();
        assertThat(words(printed)).startsWith(words(quoted));
        List<BigDecimal> expected = numbers(quoted);
        List<BigDecimal> found = numbers(printed);
        for (int i = 0; i < expected.size(); i++) {
            BigDecimal number = expected.get(i);
            double lastPlace = number.precision() > 1 && number.scale() > 0
                    ? 1.5 * number.ulp().doubleValue()
                    : 0;
            assertThat(found.get(i).doubleValue())
                    .as(printed)
                    .isCloseTo(number.doubleValue(), within(Math.max(lastPlace, SLACK * number.doubleValue())));
        }
    }

    private static String words(String text) {
        return NUMBER.matcher(text).replaceAll("#").replaceAll("\\s+", " ").strip();
    }

    private static List<BigDecimal> numbers(String text) {
        return NUMBER.matcher(text)
                .results()
                .map(number -> new BigDecimal(number.group().replace(",", "")))
                .toList();
    }
}
