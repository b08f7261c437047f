package org.mixrate.cli.server;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Limit;
import org.mixrate.math.Numbers;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.JsonWriteFeature;

/**
 * A part of a message. Asking for what it does not hold is a {@link Fault} that names the part.
 *
 * @param value a map, list, string, number or truth value; null if the part is absent
 */
record Json(String name, @Nullable Object value) {
    /** Data may hold NaN and infinities, and a packed array is one long string. Python reads ASCII fastest. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** A value that writes itself. */
    @FunctionalInterface
    interface Streamed {
        void writeTo(JsonGenerator json);
    }

    static Json parse(String text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            parser.nextToken();
            Object value = read(parser);
            if (parser.nextToken() != null) throw new Fault(Fault.NOT_JSON, "a line must hold one message");
            return new Json("the message", value);
        } catch (JacksonException broken) {
            throw new Fault(Fault.NOT_JSON, "the line is not JSON: " + broken.getOriginalMessage());
        }
    }

    private static @Nullable Object read(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                parser.nextToken();
                members.put(key, read(parser));
            }
            return members;
        }
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) items.add(read(parser));
            return items;
        }
        if (token.isNumeric()) return parser.getNumberValue();
        if (token.isBoolean()) return parser.getBooleanValue();
        return token == JsonToken.VALUE_NULL ? null : parser.getString();
    }

    /** The UTF-8 of a value, which may also hold {@link Json} and {@link Streamed} parts. */
    static byte[] bytes(Object value) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
            write(value, json);
        }
        return out.toByteArray();
    }

    static void write(@Nullable Object value, JsonGenerator json) {
        if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            members.forEach((key, member) -> write(member, json.writeName(key.toString())));
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) write(item, json);
            json.writeEndArray();
        } else if (value instanceof Streamed streamed) streamed.writeTo(json);
        else if (value instanceof Json part) write(part.value, json);
        else if (value instanceof Double number) json.writeNumber(number);
        else if (value instanceof Number whole) json.writeNumber(whole.toString());
        else if (value instanceof Boolean truth) json.writeBoolean(truth);
        else if (value == null) json.writeNull();
        else json.writeString(value.toString());
    }

    boolean isAbsent() {
        return value == null;
    }

    boolean has(String key) {
        return value instanceof Map<?, ?> members && members.containsKey(key);
    }

    Json get(String key) {
        return new Json(key, isAbsent() ? null : as(Map.class, "an object").get(key));
    }

    List<Json> members() {
        if (isAbsent()) return List.of();
        Map<?, ?> members = as(Map.class, "an object");
        return members.keySet().stream().map(key -> get(key.toString())).toList();
    }

    List<Json> items() {
        if (isAbsent()) return List.of();
        List<?> items = as(List.class, "a list");
        return items.stream().map(item -> new Json(name, item)).toList();
    }

    /** A string, or a number or truth value as the command line takes it. */
    String word() {
        if (value instanceof Double number) return Numbers.text(number);
        return value instanceof Number || value instanceof Boolean
                ? value.toString()
                : as(String.class, "a string or a number");
    }

    List<String> words() {
        return items().stream().map(Json::word).toList();
    }

    double number(double usual) {
        return isAbsent() ? usual : as(Number.class, "a number").doubleValue();
    }

    /** Refuses, as the user's input, any but a whole number within these limits. */
    int whole(int least, int most) {
        return (int) Limit.wholeNumber(as(Number.class, "a number").doubleValue(), name, least, most);
    }

    boolean isTrue() {
        return !isAbsent() && as(Boolean.class, "true or false");
    }

    Fault malformed(String expected) {
        return new Fault(Fault.MALFORMED, name + " must be " + expected);
    }

    private <T> T as(Class<T> type, String expected) {
        if (value == null || !type.isInstance(value)) throw malformed(expected);
        return type.cast(value);
    }
}
