package org.mixrate.cli.view;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.cli.plot.Series;
import org.mixrate.reason.Reason;
import org.mixrate.result.Result;

/** Named values, in the order in which they were added. */
public final class Fields implements Value {
    private final Map<String, Value> values = new LinkedHashMap<>();

    public Fields add(String key, Value value) {
        if (values.put(key, value) != null) throw new IllegalStateException("two values for the key " + key);
        return this;
    }

    public Fields add(String key, String words) {
        return add(key, new Words(words));
    }

    public Fields add(String key, long count) {
        return add(key, new Count(count));
    }

    public Fields add(String key, boolean truth) {
        return add(key, new Truth(truth));
    }

    /** Adds the reason's words, and its code under the key with "Code" after it. */
    public Fields add(String key, Reason reason) {
        return add(key, reason.toString()).add(key + "Code", new Code(reason));
    }

    /** Adds the words of the reasons and then their codes, for the noun "note" as {@code notes} and {@code noteCodes}. */
    public Fields addReasons(String noun, List<Reason> reasons) {
        List<Value> words = new ArrayList<>();
        List<Value> codes = new ArrayList<>();
        for (Reason reason : reasons) {
            words.add(new Words(reason.toString()));
            codes.add(new Code(reason));
        }
        return add(noun + "s", new Series(words)).add(noun + "Codes", new Series(codes));
    }

    /** Adds those of the keys that it lacks as missing figures, so that one program can read every kind of chain. */
    public Fields pad(String... keys) {
        for (String key : keys) values.putIfAbsent(key, MISSING);
        return this;
    }

    public Fields addAll(Fields others) {
        for (Map.Entry<String, Value> entry : others.values.entrySet()) add(entry.getKey(), entry.getValue());
        return this;
    }

    /** A copy in which the others replace the values of their keys, or else come last. */
    public Fields with(Fields others) {
        Fields copy = new Fields().addAll(this);
        copy.values.putAll(others.values);
        return copy;
    }

    /** Adds what every result carries: its evidence, whether it is partial, and its notes. */
    public Fields addEvidence(Result result) {
        return add("evidence", Value.name(result.evidence()))
                .add("partial", new Truth(result.partial()))
                .addReasons("note", result.caveats());
    }

    Map<String, Value> values() {
        return Collections.unmodifiableMap(values);
    }
}
