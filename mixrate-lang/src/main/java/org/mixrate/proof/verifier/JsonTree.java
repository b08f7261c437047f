package org.mixrate.proof.verifier;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/**
 * A part of a certificate: a map, a list, a string or a decimal. Each accessor refuses a part of another type.
 *
 * @param key the nearest key above it, for messages
 */
public record JsonTree(String key, Object value) {
    public static final int MOST_VALUES = 3_000_000;

    private static final int DEEPEST = 6;

    /** A decimal this short keeps exact arithmetic quick. */
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,700}(\\.\\d{1,700})?([eE][+-]?\\d{1,3})?");

    static JsonTree parse(byte[] json) {
        JsonFactory factory = JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), json)) {
            Refusals.wellFormed(parser.nextToken() == JsonToken.START_OBJECT, "it is not a JSON object");
            Object root = read(parser, 0, new int[1]);
            Refusals.wellFormed(parser.nextToken() == null, "more text follows its end");
            return new JsonTree("certificate", root);
        } catch (JacksonException fault) {
            throw Refusals.damaged("it is cut short or is not valid JSON"
                    + (fault.getLocation() == null
                            ? ""
                            : ", at line " + fault.getLocation().getLineNr()));
        }
    }

    private static Object read(JsonParser parser, int depth, int[] count) {
        Refusals.limit(++count[0], MOST_VALUES, "values in a certificate");
        Refusals.wellFormed(depth <= DEEPEST, "it is nested too deeply");
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, Object> map = new TreeMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                Refusals.limit(map.size() + 1, 100, "keys in an object");
                parser.nextToken();
                map.put(name, read(parser, depth + 1, count));
            }
            return map;
        }
        if (token == JsonToken.START_ARRAY) {
            List<Object> list = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) list.add(read(parser, depth + 1, count));
            return list;
        }
        if (token == JsonToken.VALUE_STRING) return parser.getString();
        Refusals.wellFormed(token != null && token.isNumeric(), "a value is neither a number nor a string");
        return decimal(parser.getString());
    }

    private static BigDecimal decimal(String text) {
        Refusals.wellFormed(DECIMAL.matcher(text).matches(), "a number is malformed or too long");
        return new BigDecimal(text);
    }

    private <T> T as(Class<T> type, String name) {
        if (!type.isInstance(value)) throw Refusals.damaged("'" + key + "' lacks " + name + " where it needs one");
        return type.cast(value);
    }

    JsonTree get(String name) {
        Object inner = as(Map.class, "an object").get(name);
        if (inner == null) throw Refusals.damaged("it has no '" + name + "'");
        return new JsonTree(name, inner);
    }

    boolean hasJust(String... names) {
        return as(Map.class, "an object").keySet().equals(Set.of(names));
    }

    List<JsonTree> list() {
        List<?> items = as(List.class, "a list");
        return items.stream().map(item -> new JsonTree(key, item)).toList();
    }

    List<JsonTree> list(int length) {
        List<JsonTree> items = list();
        if (items.size() != length) throw Refusals.damaged("an entry of '" + key + "' has the wrong length");
        return items;
    }

    String string() {
        return as(String.class, "a string");
    }

    BigDecimal decimal() {
        return as(BigDecimal.class, "a number");
    }

    /** A decimal in quotes, which other programs then do not round. */
    BigDecimal exact() {
        return decimal(string());
    }

    /** The nearest double. It serves for figures that a proof is free to choose. */
    double toDouble() {
        double nearest = decimal().doubleValue();
        if (!Double.isFinite(nearest)) throw Refusals.damaged("a number of '" + key + "' is out of range");
        return nearest;
    }

    double[] doubles() {
        return list().stream().mapToDouble(JsonTree::toDouble).toArray();
    }

    int whole(int most) {
        double number = toDouble();
        if (number >= 0 && number <= most && number == Math.rint(number)) return (int) number;
        throw Refusals.damaged("'" + key + "' needs a whole number from 0 to " + most);
    }

    /** The SHA-256 of all but the key "checksum". It ignores layout and the order of keys, and is no part of a proof. */
    public String checksum() {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            feed(digest, value);
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException absent) {
            throw new IllegalStateException("every Java has SHA-256", absent);
        }
    }

    private static void feed(MessageDigest digest, Object part) {
        String line;
        if (part instanceof Map<?, ?> map) {
            Map<Object, Object> sorted = new TreeMap<>(map);
            sorted.remove("checksum");
            sorted.forEach((name, inner) -> feed(digest, List.of(name, inner)));
            line = "{" + sorted.size();
        } else if (part instanceof List<?> list) {
            for (Object item : list) feed(digest, item);
            line = "[" + list.size();
        } else if (part instanceof BigDecimal number) {
            line = Double.toHexString(number.doubleValue());
        } else {
            line = "\"" + part + "\"" + part.toString().length();
        }
        digest.update((line + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
