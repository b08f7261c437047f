package org.mixrate.cli.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.mixrate.cli.plot.Rule;
import org.mixrate.cli.plot.Series;

/** Columns over a list of rows. Cells are made on demand, so a long table costs no more memory than its rows. */
public final class Table<R> implements Value, Block {
    final List<R> rows;
    private final List<Column<R>> columns = new ArrayList<>();

    public Table(List<R> rows) {
        this.rows = rows;
    }

    /** The numbers of so many rows, from 0. */
    public static List<Integer> indices(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    /** One row, with a column for each scalar among the fields. */
    public static Table<Fields> rowOf(Fields fields) {
        return rowsOf(List.of(fields));
    }

    /** The same for one or more rows that have the same keys. */
    public static Table<Fields> rowsOf(List<Fields> rows) {
        Table<Fields> table = new Table<>(rows);
        for (Map.Entry<String, Value> field : rows.get(0).values().entrySet()) {
            String key = field.getKey();
            if (field.getValue() instanceof Scalar)
                table.column(
                        key, row -> (Scalar) Objects.requireNonNull(row.values().get(key)));
        }
        return table;
    }

    public Table<R> column(String key, Function<R, Scalar> cell) {
        return column(key, key, cell);
    }

    /** Adds a column that data views call {@code key} and people see under {@code heading}. */
    public Table<R> column(String key, String heading, Function<R, Scalar> cell) {
        columns.add(new Column<>(key, heading, cell));
        return this;
    }

    /** A column of the user's names. */
    public Table<R> names(String key, Function<R, String> name) {
        return column(key, row -> new Name(name.apply(row)));
    }

    /** A column of whole numbers. */
    public Table<R> counts(String key, ToLongFunction<R> count) {
        return column(key, row -> new Count(count.applyAsLong(row)));
    }

    /** A copy whose rows are the row numbers, so that columns can be added without changing this table. */
    public Table<Integer> numbered() {
        Table<Integer> copy = new Table<>(indices(height()));
        for (Column<R> column : columns)
            copy.column(column.key(), column.heading(), row -> column.cell().apply(rows.get(row)));
        return copy;
    }

    /** A copy with a constant column for each rule that has a key. */
    public Table<?> withRules(List<Rule> rules) {
        Table<Integer> copy = numbered();
        for (Rule rule : rules) {
            if (!rule.key().isEmpty()) copy.column(rule.key(), row -> Value.exact(rule.at()));
        }
        return copy;
    }

    /** The same columns over other rows. */
    public Table<R> over(List<R> otherRows) {
        Table<R> other = new Table<>(otherRows);
        other.columns.addAll(columns);
        return other;
    }

    /** Each column as a series under its key. */
    public Fields byColumn() {
        Fields fields = new Fields();
        for (Column<R> column : columns)
            fields.add(column.key(), new Series(rows.stream().map(column.cell()).toList()));
        return fields;
    }

    /** The cells that these columns give one row, which need not be the table's. With no row, all are missing. */
    public Fields fieldsOf(Optional<R> row) {
        Fields fields = new Fields();
        for (Column<R> column : columns)
            fields.add(column.key(), row.map(column.cell()).orElse(MISSING));
        return fields;
    }

    public int height() {
        return rows.size();
    }

    public int width() {
        return columns.size();
    }

    public String key(int column) {
        return columns.get(column).key();
    }

    public String heading(int column) {
        return columns.get(column).heading();
    }

    public Scalar cell(int row, int column) {
        return columns.get(column).cell().apply(rows.get(row));
    }

    private record Column<R>(String key, String heading, Function<R, Scalar> cell) {}
}
