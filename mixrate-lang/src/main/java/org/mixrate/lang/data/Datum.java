package org.mixrate.lang.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.value.Shape;
import org.mixrate.math.DoubleList;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** One variable of a data file: a number, or nested lists of numbers. A flaw counts only if a program asks for it. */
public final class Datum {

    private final List<Integer> dims = new ArrayList<>();
    private final DoubleList numbers = new DoubleList();
    private final int line;
    private final int around;
    private final Map<String, Datum> members = new LinkedHashMap<>();
    private int numberDepth = -1;
    private @Nullable String flaw;

    /** Reads the value at which the parser stands. */
    Datum(JsonParser parser) {
        this(parser.currentTokenLocation().getLineNr(), 0);
        read(parser, 0);
        finish();
    }

    /** A member of the tuples that stand inside so many lists. */
    private Datum(int line, int lists) {
        this.line = line;
        around = lists;
        dims.addAll(Collections.nCopies(lists, -1));
    }

    private void finish() {
        if (numberDepth >= 0 && numberDepth != dims.size()) blame("mixes numbers and lists");
        for (Datum member : members.values()) {
            for (int d = 0; d < member.around; d++) member.dims.set(d, dims.get(d));
            member.finish();
            if (member.members.isEmpty()
                    && member.numbers.size() != member.dims.stream().reduce(1, (a, b) -> a * b))
                member.blame("is missing from some of the tuples");
        }
    }

    /** Puts it under its name, and the members of a tuple under theirs, such as t.1. */
    void addTo(String name, Map<String, Datum> variables) {
        variables.put(name, this);
        members.forEach((key, member) -> member.addTo(name + "." + key, variables));
    }

    /** CmdStan writes a tuple as an object with the keys "1", "2" and so on. */
    private void readTuple(JsonParser parser, int depth) {
        blame("holds an object, {...}");
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            parser.nextToken();
            if (key.matches("\\d{1,4}"))
                members.computeIfAbsent(key, unseen -> new Datum(line, depth)).read(parser, depth);
            else parser.skipChildren();
        }
    }

    public List<Integer> dims() {
        return dims;
    }

    /** In the order of the file. */
    public double[] numbers() {
        return numbers.toArray();
    }

    public int line() {
        return line;
    }

    /** Why it is no block of numbers, as the rest of a sentence about it. */
    public @Nullable String flaw() {
        return flaw;
    }

    private void read(JsonParser parser, int depth) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY && depth < Shape.MOST_RANK) {
            while (dims.size() <= depth) dims.add(-1);
            int count = 0;
            for (; parser.nextToken() != JsonToken.END_ARRAY; count++) read(parser, depth + 1);
            if (dims.get(depth) < 0) dims.set(depth, count);
            if (dims.get(depth) != count) blame("is ragged: it has lists of " + dims.get(depth) + " and of " + count);
        } else if (token == JsonToken.START_OBJECT) {
            readTuple(parser, depth);
        } else if (token.isStructStart()) {
            blame("has more than " + Shape.MOST_RANK + " dimensions");
            parser.skipChildren();
        } else {
            if (numberDepth >= 0 && numberDepth != depth) blame("mixes numbers and lists");
            numberDepth = depth;
            numbers.add(token.isNumeric() ? parser.getDoubleValue() : special(token, parser.getString()));
        }
    }

    private double special(JsonToken token, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan", "-nan" -> Double.NaN;
            default -> {
                String shown = text.length() > 20 ? text.substring(0, 20) + "..." : text;
                blame("holds " + (token == JsonToken.VALUE_STRING ? "the text \"" + shown + "\"" : shown)
                        + ", which is no number");
                yield Double.NaN;
            }
        };
    }

    private void blame(String found) {
        if (flaw == null) flaw = found;
    }
}
