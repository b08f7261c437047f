package org.mixrate.cli.thesis;

import java.util.List;
import java.util.StringJoiner;
import org.mixrate.cli.view.Value;

/**
 * A claim of the thesis, as we read it, and how it fares.
 *
 * @param key its name in JSON
 * @param quantity what the values are
 */
record Claim(String key, String statement, String quantity, List<Value.Figure> values, Holds holds) {
    String computed() {
        StringJoiner text = new StringJoiner(", ", quantity + " = ", "");
        for (Value.Figure value : values) text.add(value.text());
        return text.toString();
    }
}
