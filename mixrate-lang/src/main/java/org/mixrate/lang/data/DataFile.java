package org.mixrate.lang.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mixrate.chain.InputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * The variables of a data file.
 *
 * @param name what messages call it; empty if no data were given
 */
public record DataFile(String name, Map<String, Datum> variables) {
    public static final DataFile NONE = new DataFile("", Map.of());

    private static final String FORMAT = "Data are one JSON object, as in {\"N\": 2, \"y\": [0.5, 1.5]}.";

    private static final int DEEPEST = 500;
    private static final int LONGEST_NUMBER = 1000;

    /** A string, which is passed over, or else a value such as Inf. */
    private static final Pattern BARE_WORD = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"|(?<=[\\s:,\\[])((?i)[+-]?inf(?:inity)?|-?nan)(?=\\s*+[,\\]}])");

    public static DataFile read(String name, byte[] json) {
        try {
            return parse(name, json);
        } catch (InputException refusal) {
            // The search is slow on a large file, so it waits until it is needed.
            return parse(name, withWordsQuoted(json));
        }
    }

    /** CmdStan reads a bare Inf, and no feature of Jackson's does. In quotes, {@link Datum} takes it. */
    private static byte[] withWordsQuoted(byte[] json) {
        // Latin-1 gives every byte of UTF-8 back as it was. UTF-16 opens with the byte FE or FF.
        Charset charset =
                json.length > 0 && (json[0] | 1) == -1 ? StandardCharsets.UTF_16 : StandardCharsets.ISO_8859_1;
        return BARE_WORD
                .matcher(new String(json, charset))
                .replaceAll(found -> found.group(1) == null ? "$0" : "\"$1\"")
                .getBytes(charset);
    }

    private static DataFile parse(String name, byte[] json) {
        JsonFactory factory = JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(DEEPEST)
                        .maxNumberLength(LONGEST_NUMBER)
                        .build())
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        Map<String, Datum> variables = new LinkedHashMap<>();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), json)) {
            JsonToken first = parser.nextToken();
            if (first != JsonToken.START_OBJECT) {
                throw refusal(
                        name, first == null ? "it is empty" : "it does not start with {", parser.currentLocation());
            }
            for (String variable = parser.nextName(); variable != null; variable = parser.nextName()) {
                parser.nextToken();
                new Datum(parser).addTo(variable, variables);
            }
            if (parser.nextToken() != null)
                throw refusal(name, "text follows the closing }", parser.currentTokenLocation());
        } catch (JacksonException e) {
            // The library goes on to name its own settings and its source, which a user cannot act on.
            String cause = e.getOriginalMessage()
                    .split(": enable `| \\(start marker| \\(for \\w+ starting| \\(not recognized", -1)[0]
                    .replaceFirst(", from `[^`]*`", "");
            throw refusal(name, cause, e.getLocation() == null ? TokenStreamLocation.NA : e.getLocation());
        }
        return new DataFile(name, variables);
    }

    /** The first variable that holds a NaN, which is how many programs write a missing value. */
    public Optional<String> withNaN() {
        return variables.entrySet().stream()
                .filter(variable -> Arrays.stream(variable.getValue().numbers()).anyMatch(Double::isNaN))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static InputException refusal(String name, String cause, TokenStreamLocation at) {
        String place = at.getLineNr() < 1
                ? ""
                : " (line " + at.getLineNr() + ", column " + Math.max(1, at.getColumnNr()) + ")";
        return new InputException(name + " cannot be read as JSON data: " + cause + place + "\n" + FORMAT);
    }
}
