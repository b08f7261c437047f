package org.mixrate.cli.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Columns over a list of rows. Cells are made on demand, so a long table costs no more memory than its rows. */
public final class Table<R> implements Value, Block {
    private final List<R> rows;
    private final List<Column<R>> columns = new ArrayList<>();

    public Table(List<R> rows) {
        this.rows = rows;
    }

    /** One row, with a column for each scalar among the fields. */
    public static Table<Fields> rowOf(Fields fields) {
        Table<Fields> table = new Table<>(List.of(fields));
        for (Map.Entry<String, Value> field : fields.values().entrySet()) {
            if (field.getValue() instanceof Scalar cell) table.column(field.getKey(), row -> cell);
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

    public int height() {
        return rows.size();
    }

    public int width() {
        return columns.size();
    }

    String key(int column) {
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
