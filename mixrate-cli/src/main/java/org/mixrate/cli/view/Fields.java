package org.mixrate.cli.view;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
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

    public Fields addAll(Fields others) {
        for (Map.Entry<String, Value> entry : others.values.entrySet()) add(entry.getKey(), entry.getValue());
        return this;
    }

    /** Adds what every result carries: its evidence, whether it is partial, and its notes. */
    public Fields addStanding(Result result) {
        return add("evidence", Value.name(result.evidence()))
                .add("partial", new Truth(result.partial()))
                .add("notes", Value.sentences(result.notes()));
    }

    Map<String, Value> values() {
        return Collections.unmodifiableMap(values);
    }
}
