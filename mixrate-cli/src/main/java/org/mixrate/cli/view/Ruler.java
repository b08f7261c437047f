package org.mixrate.cli.view;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;

/** Rounds states x with enough digits to tell them from their neighbours, whatever the origin and the units. */
public final class Ruler {
    private static final int MOST_DIGITS = 17;

    /** A state this near 0, as a share of the spacing, is a computed zero such as a symmetric law's median. */
    private static final double NOISE = 1e-6;

    private final double[] marks;
    private final int digits;

    private Ruler(double[] marks, int digits) {
        this.marks = marks;
        this.digits = digits;
    }

    /** A ruler for states among those of these rows, which shows at least {@code digits} significant digits. */
    public static <R> Ruler over(List<R> rows, ToDoubleFunction<R> state, int digits) {
        double[] marks = Vectors.of(rows.size(), i -> state.applyAsDouble(rows.get(i)));
        Arrays.sort(marks);
        return new Ruler(marks, digits);
    }

    /** For states whose scale is not known. */
    public static Ruler unmarked(int digits) {
        return new Ruler(new double[0], digits);
    }

    /** Rounds nothing: for states that the user gave. */
    public static Ruler exact() {
        return unmarked(MOST_DIGITS);
    }

    public Value.Figure figure(double x) {
        return new Value.Figure(x, this::text);
    }

    public String text(double x) {
        double spacing = spacingAt(x);
        if (!Double.isFinite(x) || !(spacing > 0)) return Numbers.text(x, digits);
        if (marks[0] < -spacing / 4 && marks[marks.length - 1] > spacing / 4 && Math.abs(x) < NOISE * spacing) {
            return "0";
        }
        int toShowSpacing = 3 + (int) Math.log10(Math.max(1, Math.abs(x) / spacing));
        return Numbers.text(x, Math.min(MOST_DIGITS, Math.max(digits, toShowSpacing)));
    }

    /** The smaller gap beside the mark at or after x; NaN without two marks. */
    private double spacingAt(double x) {
        if (marks.length < 2) return Double.NaN;
        int found = Arrays.binarySearch(marks, x);
        int mark = Math.min(found >= 0 ? found : -found - 1, marks.length - 1);
        double before = mark > 0 ? marks[mark] - marks[mark - 1] : Double.POSITIVE_INFINITY;
        double after = mark + 1 < marks.length ? marks[mark + 1] - marks[mark] : Double.POSITIVE_INFINITY;
        return Math.min(before, after);
    }
}
