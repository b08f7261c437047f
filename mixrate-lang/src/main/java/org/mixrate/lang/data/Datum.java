package org.mixrate.lang.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
    private int numberDepth = -1;
    private @Nullable String flaw;

    /** Reads the value at which the parser stands. */
    Datum(JsonParser parser) {
        line = parser.currentTokenLocation().getLineNr();
        read(parser, 0);
        if (numberDepth >= 0 && numberDepth != dims.size()) blame("mixes numbers and lists");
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
            if (dims.size() == depth) dims.add(-1);
            int count = 0;
            for (; parser.nextToken() != JsonToken.END_ARRAY; count++) read(parser, depth + 1);
            if (dims.get(depth) < 0) dims.set(depth, count);
            if (dims.get(depth) != count) blame("is ragged: it has lists of " + dims.get(depth) + " and of " + count);
        } else if (token.isStructStart()) {
            blame(
                    token == JsonToken.START_OBJECT
                            ? "holds an object, {...}"
                            : "has more than " + Shape.MOST_RANK + " dimensions");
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
