package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.mixrate.lang.tape.LinearForms.Form;

/**
 * Replaces many linear forms by few with the same sum of squares: the rows of R in the QR factorisation of their
 * coefficients, whose last column holds the constants. Rows are rotated in one at a time and R stays sparse, as in
 * George and Heath (1980).
 */
final class TriangularFactor {
    /**
     * Rotating n rows changes each column by about √n ulps of its length. That matters only where a column nearly lies
     * in the span of the others, as with data whose mean dwarfs their spread. So its distance from the span of the earlier
     * ones must be this share of its length; with 100,000 rows, rounding is then below 1e-9 of that distance.
     */
    private static final double LEAST_PIVOT = 1e-4;

    /** A smaller share is rounding alone: the column depends on the others, as an intercept does on group effects. */
    private static final double DEPENDENT = 1e-12;

    private static final double CANCELLED = 4 * Math.ulp(1.0);

    /** Squares between this and its inverse keep all their digits. */
    private static final double LEAST_SQUARE = 1e-200;

    /** It scales exactly, and gives every double with a smaller square one that keeps its digits. */
    private static final double INTO_RANGE = 0x1p600;

    /** For each column but the last, its slot. */
    private final int[] slots;
    /** For each row of R, its columns in order, and its entries. */
    private final int[][] patterns;

    private final double[][] entries;
    private final double[] squares;
    private final double[] row;
    private final Map<Integer, Integer> columns = new HashMap<>();
    private long work;
    private long size;

    /** Rare slots come first, so that the effects of groups do not fill each other's rows. */
    TriangularFactor(List<Form> forms) {
        Map<Integer, int[]> counts = new HashMap<>();
        for (Form form : forms) {
            for (int slot : form.slots()) {
                int[] count = counts.get(slot);
                if (count == null) counts.put(slot, new int[] {1});
                else count[0]++;
            }
        }
        long[] order = new long[counts.size()];
        int listed = 0;
        for (Map.Entry<Integer, int[]> count : counts.entrySet())
            order[listed++] = ((long) count.getValue()[0] << 32) + count.getKey();
        Arrays.sort(order);
        slots = new int[order.length];
        for (int k = 0; k < slots.length; k++) {
            slots[k] = (int) order[k];
            columns.put(slots[k], k);
        }
        patterns = new int[slots.length + 1][0];
        entries = new double[patterns.length][0];
        squares = new double[patterns.length];
        row = new double[patterns.length];
    }

    /** How many entries R has. */
    long size() {
        return size;
    }

    int columns() {
        return slots.length;
    }

    /** Returns about how many entries it has rotated or moved. */
    long add(Form form) {
        work = 0;
        int[] pattern = new int[form.slots().length + 1];
        for (int k = 0; k < pattern.length; k++) {
            boolean constant = k == form.slots().length;
            pattern[k] = constant ? slots.length : Objects.requireNonNull(columns.get(form.slots()[k]));
            row[pattern[k]] = constant ? form.constant() : form.weights()[k];
            squares[pattern[k]] += row[pattern[k]] * row[pattern[k]];
        }
        Arrays.sort(pattern);
        for (int k = 0; k < pattern.length; k++) {
            int pivot = pattern[k];
            if (row[pivot] == 0) continue;
            widen(pivot, pattern, k);
            pattern = patterns[pivot];
            rotate(pattern, entries[pivot]);
            k = 0;
        }
        return work;
    }

    /** The rows of R; none if they would lose accuracy. */
    Optional<List<Form>> forms() {
        List<Form> forms = new ArrayList<>();
        for (int k = 0; k < patterns.length; k++) {
            if (k == slots.length && squares[k] == 0 && patterns[k].length == 0) continue;
            if (!(squares[k] > LEAST_SQUARE && squares[k] < 1 / LEAST_SQUARE)) return Optional.empty();
            double pivot = patterns[k].length == 0 ? 0 : Math.abs(entries[k][0]) / Math.sqrt(squares[k]);
            if (!(pivot >= LEAST_PIVOT || (pivot < DEPENDENT && k < slots.length))) return Optional.empty();
            if (patterns[k].length == 0) continue;
            int count = patterns[k].length - 1;
            int[] read = new int[count];
            for (int j = 0; j < count; j++) read[j] = slots[patterns[k][j]];
            forms.add(new Form(read, Arrays.copyOf(entries[k], count), entries[k][count]));
        }
        return Optional.of(forms);
    }

    /** Gives a row of R all the columns of a pattern from its entry {@code from} on. */
    private void widen(int pivot, int[] pattern, int from) {
        int[] own = patterns[pivot];
        if (Arrays.equals(own, 0, own.length, pattern, from, pattern.length)) return;
        int[] merged = new int[own.length + pattern.length - from];
        double[] moved = new double[merged.length];
        int count = 0;
        for (int i = 0, j = from; i < own.length || j < pattern.length; count++) {
            int mine = i < own.length ? own[i] : Integer.MAX_VALUE;
            merged[count] = Math.min(mine, j < pattern.length ? pattern[j] : Integer.MAX_VALUE);
            if (mine == merged[count]) moved[count] = entries[pivot][i++];
            if (j < pattern.length && pattern[j] == merged[count]) j++;
        }
        work += 2L * count;
        if (count == own.length) return;
        size += count - own.length;
        patterns[pivot] = Arrays.copyOf(merged, count);
        entries[pivot] = Arrays.copyOf(moved, count);
    }

    /** The rotation of Givens that clears the row's first entry. */
    private void rotate(int[] pattern, double[] upper) {
        // Squares that underflow would give a wrong length, which would scale both rows.
        double scale = upper[0] * upper[0] + row[pattern[0]] * row[pattern[0]] < LEAST_SQUARE ? INTO_RANGE : 1;
        double above = scale * upper[0];
        double below = scale * row[pattern[0]];
        double length = Math.sqrt(above * above + below * below);
        double cosine = above / length;
        double sine = below / length;
        for (int j = 0; j < pattern.length; j++) {
            double lower = row[pattern[j]];
            double rest = cosine * lower - sine * upper[j];
            upper[j] = cosine * upper[j] + sine * lower;
            row[pattern[j]] = Math.abs(rest) <= CANCELLED * Math.abs(cosine * lower) ? 0 : rest;
        }
        row[pattern[0]] = 0;
        work += pattern.length;
    }
}
