package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.numerics.Numbers;
import org.mixrate.result.Result;
import org.mixrate.result.finite.FiniteCurvature;

/** What the descriptions of a finite chain share. */
final class Figures {
    /** A person is shown a table in full up to this many rows, and else its first few by some order. */
    static final int MOST_ROWS = 40;

    static final int FEW_ROWS = 10;

    private static final int DIGITS = 6;

    private Figures() {}

    /** A figure whose only error is rounding. */
    static Value.Figure exact(OptionalDouble value) {
        return value.isPresent() ? exact(value.getAsDouble()) : Value.MISSING;
    }

    static Value.Figure exact(double value) {
        return new Value.Figure(value, Figures::text);
    }

    /** Six digits, or as many as show how far from 1 it is. */
    static String text(double value) {
        double gap = Math.abs(1 - value);
        return Numbers.text(value, gap > 1e-12 ? Math.max(DIGITS, 3 - (int) Math.log10(gap)) : DIGITS);
    }

    /** The rows with the least keys, in order. Of equal ones the earlier come first. */
    static <R> List<R> least(List<R> rows, int count, ToDoubleFunction<R> key) {
        List<R> least = new ArrayList<>();
        double bar = Double.POSITIVE_INFINITY;
        for (R row : rows) {
            double own = key.applyAsDouble(row);
            if (!(own < bar)) continue;
            int place = least.size();
            while (place > 0 && key.applyAsDouble(least.get(place - 1)) > own) place--;
            least.add(place, row);
            if (least.size() > count) least.remove(count);
            if (least.size() == count) bar = key.applyAsDouble(least.get(count - 1));
        }
        return least;
    }

    /** All the rows if they are few, and else those with the least keys, which {@code which} describes. */
    static <R> List<Block> excerpt(
            List<R> rows, ToDoubleFunction<R> key, String which, Function<List<R>, Table<R>> table) {
        if (rows.size() <= MOST_ROWS) return List.of(table.apply(rows));
        return List.of(
                table.apply(least(rows, FEW_ROWS, key)),
                new Block.Paragraph(
                        "These are " + which + ". --csv and --json give all " + Names.count(rows.size(), "row") + "."));
    }

    /** The answer, the blocks, and the chain as it was read. */
    static List<Block> story(String answer, List<Block> blocks, Subject subject, Result result) {
        List<Block> story = new ArrayList<>(List.of(new Block.Paragraph(answer)));
        story.addAll(blocks);
        story.add(subject.closing(result));
        return story;
    }

    static double kappa(FiniteCurvature.Pair pair) {
        return pair.kappa().orElse(Double.NaN);
    }
}
