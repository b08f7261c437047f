package org.mixrate.cli.describe;

import java.util.List;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;

/** One headline figure, under its JSON key and as a row of a table. */
public record Headline(String key, String label, Value.Figure figure, String meaning) {
    public static Table<Headline> table(List<Headline> lines) {
        return new Table<>(lines)
                .column("figure", line -> new Value.Words(line.label()))
                .column("value", Headline::figure)
                .column("meaning", line -> new Value.Words(line.meaning()));
    }
}
