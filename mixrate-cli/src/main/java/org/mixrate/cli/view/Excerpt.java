package org.mixrate.cli.view;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.finite.Names;
import org.mixrate.math.Numbers;

/** The part of a long table that a person is shown. */
public final class Excerpt {
    public static final int FEW_ROWS = 10;

    /** A table is shown in full up to this many rows. */
    private static final int MOST_ROWS = 40;

    private Excerpt() {}

    /** The first rows, and a line on the rest if there are any. */
    public static <R> List<Block> first(Table<R> table) {
        if (table.height() <= MOST_ROWS) return List.of(table);
        String rest = "These are the first " + MOST_ROWS + " of " + Numbers.count(table.height())
                + " rows; --csv and --json give all.";
        return List.of(table.over(table.rows.subList(0, MOST_ROWS)), new Block.Paragraph(rest));
    }

    /** All the rows if they are few, and else those with the least keys, which {@code which} describes. */
    public static <R> List<Block> of(Table<R> table, ToDoubleFunction<R> key, String which) {
        return of(table, key, which, "--csv and --json give");
    }

    /** The same for rows that are not the CSV's; {@code source} says what gives them all. */
    public static <R> List<Block> of(Table<R> table, ToDoubleFunction<R> key, String which, String source) {
        if (table.height() <= MOST_ROWS) return List.of(table);
        String rest = "These are " + which + ". " + source + " all " + Names.count(table.height(), "row") + ".";
        return List.of(table.over(least(table.rows, FEW_ROWS, key)), new Block.Paragraph(rest));
    }

    /** The rows with the least keys, in order. Of equal ones the earlier come first. */
    public static <R> List<R> least(List<R> rows, int count, ToDoubleFunction<R> key) {
        Comparator<Integer> rising = Comparator.<Integer>comparingDouble(i -> key.applyAsDouble(rows.get(i)))
                .thenComparing(i -> i);
        PriorityQueue<Integer> kept = new PriorityQueue<>(rising.reversed());
        double bar = Double.POSITIVE_INFINITY;
        for (int i = 0; i < rows.size(); i++) {
            if (!(key.applyAsDouble(rows.get(i)) < bar)) continue;
            kept.add(i);
            if (kept.size() > count) kept.remove();
            if (kept.size() == count) bar = key.applyAsDouble(rows.get(kept.element()));
        }
        return kept.stream().sorted(rising).map(rows::get).toList();
    }
}
