package org.mixrate.cli.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.numerics.Numbers;
import org.mixrate.result.Direction;
import org.mixrate.result.Interval;

/** Small pieces that the descriptions in R^d share. */
final class Phrases {
    static final String STANS_STARTS = "Stan's starts";

    /** A table for a person shows at most so many of a model's coordinates. */
    static final int MOST_ROWS = 40;

    private Phrases() {}

    static Value.Series names(List<String> names) {
        return new Value.Series(names.stream().map(Value.Name::new).toList());
    }

    static Value.Series numbers(List<Double> values) {
        return new Value.Series(values.stream().map(Value::exact).toList());
    }

    static Value ends(Optional<Interval> interval) {
        return interval.isPresent()
                ? numbers(List.of(interval.get().lower(), interval.get().upper()))
                : Value.MISSING;
    }

    static Value terms(Optional<Direction> direction) {
        if (direction.isEmpty()) return Value.MISSING;
        return new Table<>(direction.get().terms())
                .column("name", term -> new Value.Name(term.name()))
                .column("weight", term -> Value.exact(term.weight()));
    }

    static Value.Scalar words(Optional<Direction> direction) {
        return direction.isPresent() ? new Value.Name(direction.get().toString()) : Value.MISSING;
    }

    /** To three digits, which is about what a simulation gives. */
    static Value.Figure rough(double value) {
        return Double.isNaN(value) ? Value.MISSING : new Value.Figure(value, figure -> Numbers.text(figure, 3));
    }

    /** Such as "1 coordinate" or "1,024 pairs". */
    static String count(long count, String noun) {
        return Numbers.count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Adds whether the result is partial, and if so says it first. */
    static Report finished(Report report, Supplier<Gallery> gallery) {
        boolean partial = report.result().partial();
        Supplier<List<Block>> story = () -> {
            List<Block> blocks = new ArrayList<>(report.story().get());
            if (partial)
                blocks.set(
                        0,
                        new Block.Paragraph("Partial answer, from an interrupted run: "
                                + ((Block.Paragraph) blocks.get(0)).text()));
            return blocks;
        };
        return new Report(
                        report.result(),
                        report.fields().add("partial", new Value.Truth(partial)),
                        report.table(),
                        story)
                .illustrated(gallery);
    }

    /** The first rows, and a line on the rest if there are any. */
    static <R> List<Block> shortened(List<R> rows, Function<List<R>, Table<R>> table) {
        if (rows.size() <= MOST_ROWS) return List.of(table.apply(rows));
        return List.of(
                table.apply(rows.subList(0, MOST_ROWS)),
                new Block.Paragraph("These are the first " + MOST_ROWS + " of " + Numbers.count(rows.size())
                        + " rows; --csv and --json give all."));
    }
}
