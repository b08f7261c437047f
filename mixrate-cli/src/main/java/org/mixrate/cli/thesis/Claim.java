package org.mixrate.cli.thesis;

import java.util.List;
import java.util.StringJoiner;
import org.mixrate.cli.view.Value;

/**
 * A claim of the thesis, as we read it, and how it fares.
 *
 * @param key its name in JSON
 * @param quantities what the values are; the last one names all that remain
 */
record Claim(String key, String statement, List<String> quantities, List<Value.Figure> values, Holds holds) {
    String computed() {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < values.size(); i++)
            text.add((i < quantities.size() ? quantities.get(i) + " = " : "")
                    + values.get(i).text());
        return text.toString();
    }
}
