package org.mixrate.io;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that people give the columns of an edge list. */
final class ColumnNames {
    private static final String THING =
            "(node|vertex|id|name|label|user|person|author|protein|gene|character|actor|station|city|state|item|entity|nodeid)";
    private static final Pattern SOURCE = Pattern.compile(
            THING + "?(source|src|from|origin|start|sender|tail|ego|parent)" + THING + "?|" + THING + "[1aui]");
    private static final Pattern TARGET =
            Pattern.compile(THING + "?(target|tgt|dst|dest|destination|to|end|receiver|recipient|head|alter|child)"
                    + THING + "?|" + THING + "[2bvj]");
    private static final List<List<String>> TERSE =
            List.of(List.of("u", "v"), List.of("U", "V"), List.of("V1", "V2"), List.of("X1", "X2"));
    private static final List<String> WEIGHTS = List.of(
            "weight", "weights", "length", "affinity", "distance", "dist", "value", "cost", "strength", "count", "w");
    /** Columns such as Gephi's, which say what they are and hold no weight. */
    private static final Set<String> INERT =
            Set.of("id", "type", "label", "timeset", "key", "index", "unnamed0", "directed");

    private ColumnNames() {}

    private static String plain(String name) {
        StringBuilder plain = new StringBuilder();
        for (char c : name.toLowerCase(Locale.ROOT).toCharArray()) {
            if (Character.isLetterOrDigit(c)) plain.append(c);
        }
        return plain.toString();
    }

    /** The places of the two ends in a row of usual names. Terse names could as well be nodes. */
    static Optional<int[]> ends(List<String> row, boolean terseToo) {
        int source = -1;
        int target = -1;
        for (int i = row.size() - 1; i >= 0; i--) {
            if (row.get(i).length() < 2 || !Character.isLetter(row.get(i).charAt(0))) continue;
            if (SOURCE.matcher(plain(row.get(i))).matches()) source = i;
            if (TARGET.matcher(plain(row.get(i))).matches()) target = i;
        }
        if (source >= 0 && target >= 0) return Optional.of(new int[] {source, target});
        int first = row.size() > 2 && row.get(0).isEmpty() ? 1 : 0;
        return terseToo && row.size() >= 2 && TERSE.contains(row.subList(first, first + 2))
                ? Optional.of(new int[] {first, first + 1})
                : Optional.empty();
    }

    static boolean isPlainHeader(List<String> row) {
        return row.stream().map(ColumnNames::plain).anyMatch(List.of("source", "from", "node1")::contains);
    }

    /** How likely a name is to be the weight's: 0 for the likeliest, and negative for none. */
    static int weightRank(String name) {
        return WEIGHTS.indexOf(plain(name));
    }

    /** The place of the column with this name, whatever its case; −1 if there is none. */
    static int find(List<String> row, String name) {
        return row.stream().map(ColumnNames::plain).toList().indexOf(name);
    }

    static boolean isInert(String name) {
        return INERT.contains(plain(name));
    }
}
