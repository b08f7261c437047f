package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.program.Scope.Variable;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.lang.value.Tuple;

/**
 * Control flow that depends on the parameters, by if-conversion. Each path is run in turn under its guard, and where
 * paths meet, the values that they wrote are merged by selects, as by the φ-functions of static single assignment.
 * Within one path a counter is still a known number, so it can serve as an index.
 */
final class Predication {
    static final ScalarFunction SELECT = new ScalarFunction("f(c, a, b) = SELECT(c, a, b)");
    private static final Tensor ZERO = Tensor.literal(0, true);
    private static final Tensor ONE = Tensor.literal(1, true);

    /** Where paths meet: after an if, a loop or one of its passes, or a call. */
    static final class Join {
        private final @Nullable Guard entry;
        private final long opened;
        /** Null until the paths inside it part. */
        private @Nullable Map<Cell, Cell> written;

        private @Nullable Tensor reached;
        private @Nullable StanValue result;
        private boolean arrived;
        /** Whether a path has left it for a join further out. */
        private boolean leaks;

        private Join(@Nullable Guard entry, long opened) {
            this.entry = entry;
            this.opened = opened;
        }

        /** Whether some path has already gone to it, or past it. */
        boolean isLeft() {
            return arrived || leaks;
        }

        private Collection<Cell> cells() {
            return written == null ? List.of() : written.values();
        }
    }

    /** An element of a variable: as it was before the paths parted, and as merged from those that have arrived. */
    private static final class Cell {
        final Variable variable;
        final int position;
        final Tensor before;
        Tensor merged;

        Cell(Variable variable, int position) {
            this.variable = variable;
            this.position = position;
            before = variable.tensor.element(position);
            merged = before;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Cell cell && variable.equals(cell.variable) && position == cell.position;
        }

        @Override
        public int hashCode() {
            return 31 * variable.hashCode() + position;
        }
    }

    /** The guard of the calls from each index on. */
    final NavigableMap<Integer, Optional<Guard>> history = new TreeMap<>(Map.of(0, Optional.empty()));

    private final Interpreter run;
    private final List<Join> open = new ArrayList<>();
    private @Nullable Guard guard;
    private boolean live = true;
    private long clock;

    Predication(Interpreter run) {
        this.run = run;
    }

    /** Null where every lane gets here. */
    @Nullable
    Guard guard() {
        return guard;
    }

    /** False from a jump or a rejection up to the next join. */
    boolean isLive() {
        return live;
    }

    /** Ends a path whose lanes have failed. What they compute from here on does not matter, so no guard excludes them. */
    void abandon() {
        live = false;
    }

    long tick() {
        return clock++;
    }

    /** The value where the guard holds, and a stand-in elsewhere. */
    StanValue guarded(StanValue value, double elsewhere) {
        if (guard == null) return value;
        return run.elementwise.map(
                SELECT, value.shape(), List.of(guard.value(), value, Tensor.literal(elsewhere, false)));
    }

    Join open() {
        Join join = new Join(guard, tick());
        open.add(join);
        return join;
    }

    /** Starts on the path that goes on from a guard where a condition, which is 0 or 1, holds or fails. */
    void follow(@Nullable Guard from, Tensor condition, boolean holds) {
        for (int i = open.size() - 1; i >= 0 && open.get(i).written == null; i--)
            open.get(i).written = new LinkedHashMap<>();
        Tensor taken = holds ? condition : select(condition, ZERO, ONE);
        resume(new Guard(from, condition, holds, from == null ? taken : select(from.value(), taken, ZERO)));
    }

    /** Follows the second arm of a choice, from the state in which its join was opened. */
    void backtrack(Join join, Tensor condition) {
        for (Cell cell : join.cells()) cell.variable.tensor.set(cell.position, cell.before);
        follow(join.entry, condition, false);
    }

    void write(Variable variable, int position, double number, int slot) {
        for (int i = open.size() - 1; i >= 0 && open.get(i).opened > variable.born; i--) {
            Map<Cell, Cell> written = open.get(i).written;
            if (written == null) continue;
            run.steps.take(1);
            Cell cell = new Cell(variable, position);
            written.putIfAbsent(cell, cell);
        }
        variable.tensor.set(position, number, slot);
    }

    /** Ends the path at a join, with a result if the join has one. */
    void arrive(Join join, @Nullable StanValue result) {
        for (int i = open.size() - 1; !open.get(i).equals(join); i--) open.get(i).leaks = true;
        Tensor here = guard == null ? ONE : guard.value();
        run.steps.take(join.cells().size());
        for (Cell cell : join.cells()) {
            Tensor now = cell.variable.tensor.element(cell.position);
            cell.merged = join.arrived && guard != null ? run.phi(guard, now, cell.merged) : now;
        }
        if (result != null && join.written != null) result = run.tuples.copy(result);
        join.result = result == null || join.result == null
                ? result
                : Tuple.zip(
                        List.of(result, join.result),
                        both -> merge(here, run.elementwise.force(both.get(0)), run.elementwise.force(both.get(1))));
        join.reached = join.reached == null ? here : select(here, ONE, join.reached);
        join.arrived = true;
        live = false;
    }

    /** Goes on with all paths that have arrived, and the present one. Gives their merged result, if there is one. */
    @Nullable
    StanValue close(Join join) {
        if (live && (join.arrived || join.written != null)) arrive(join, null);
        open.remove(open.size() - 1);
        if (!join.arrived) return null;
        for (Cell cell : join.cells()) write(cell.variable, cell.position, cell.merged.number(0), cell.merged.slot(0));
        Tensor reached = join.reached;
        resume(join.leaks && reached != null ? new Guard(join.entry, reached, true, reached) : join.entry);
        return join.result;
    }

    /** Element by element: a where the condition holds, and b where it fails. */
    Tensor merge(Tensor condition, Tensor a, Tensor b) {
        if (!a.shape().hasTypeOf(b.shape()) || !a.shape().hasSizesOf(b.shape())) {
            throw StanError.mistake(
                    "the parameters choose between " + a.shape() + " and " + b.shape(),
                    "Both must have one type and size.");
        }
        run.steps.take(a.size());
        Tensor merged = new Tensor(
                a.shape().kind() == b.shape().kind() ? a.shape() : a.shape().promoted());
        for (int i = 0; i < merged.size(); i++) {
            Tensor element = select(condition, a.element(i), b.element(i));
            merged.set(i, element);
        }
        return merged;
    }

    private void resume(@Nullable Guard other) {
        if (other != null || guard != null) history.put(run.recorder.tape().size() + 1, Optional.ofNullable(other));
        guard = other;
        live = true;
    }

    Tensor select(Tensor condition, Tensor a, Tensor b) {
        if (a.slot(0) == b.slot(0) && Double.compare(a.number(0), b.number(0)) == 0) return a;
        return run.select(condition, folding(a), folding(b));
    }

    /** As constants, 0 and 1 let the logic fold. */
    private static Tensor folding(Tensor scalar) {
        if (!scalar.isData()) return scalar;
        return scalar.number(0) == 0 ? ZERO : scalar.number(0) == 1 ? ONE : scalar;
    }
}
