package org.mixrate.lang.program;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.syntax.Printer;
import org.mixrate.lang.syntax.Statement.Declaration;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Numbers;

/** Writes each unconstrained coordinate as the function of its parameter that it is, such as {@code log(tau)}. */
final class Labels {
    /** A longer number or name gives way to the bound's keyword. */
    private static final int LONGEST = 10;

    private static final String NUMBER = "-?\\d.*";

    private Labels() {}

    /**
     * One of a declaration's bounds as a number, a name, or else its keyword; null if it has none.
     *
     * @param whole the bound of the whole parameter
     * @param own that of one element
     */
    static @Nullable String bound(
            Declaration declaration, String keyword, @Nullable Tensor whole, @Nullable Tensor own) {
        if (whole == null || own == null) return null;
        if (own.isData() && Numbers.text(own.number(0)).length() <= LONGEST) return Numbers.text(own.number(0));
        String text =
                Printer.text(Objects.requireNonNull(declaration.type().bounds().get(keyword)));
        return whole.shape().isScalar() && text.length() <= LONGEST && text.matches("[A-Za-z]\\w*") ? text : keyword;
    }

    static String bounded(String name, @Nullable String lower, @Nullable String upper) {
        if (upper == null) return lower == null ? name : "log(" + minus(name, lower) + ")";
        if (lower == null) return "log(" + (upper.equals("0") ? "-" + name : minus(upper, name)) + ")";
        return "logit(" + over(minus(name, lower), width(lower, upper)) + ")";
    }

    static String affine(String name, @Nullable String offset, @Nullable String multiplier) {
        String centred = grouped(minus(name, offset == null ? "0" : offset));
        return multiplier == null || multiplier.equals("1") ? centred : centred + "/" + multiplier;
    }

    private static String minus(String left, String right) {
        if (right.equals("0")) return left;
        return right.startsWith("-") ? left + " + " + right.substring(1) : left + " - " + right;
    }

    private static String width(String lower, String upper) {
        if (!lower.matches(NUMBER) || !upper.matches(NUMBER)) return minus(upper, lower);
        return Numbers.text(
                new BigDecimal(upper).subtract(new BigDecimal(lower)).doubleValue());
    }

    private static String over(String above, String below) {
        return below.equals("1") ? above : grouped(above) + "/" + grouped(below);
    }

    private static String grouped(String sum) {
        return sum.contains(" ") ? "(" + sum + ")" : sum;
    }

    /**
     * The coordinates of one constrained vector or matrix, in the order in which its transform reads them.
     *
     * @param outer its indices in an array, each with a comma after it
     */
    static List<String> structured(String type, String name, String outer, int rows, int columns) {
        List<String> labels = new ArrayList<>();
        for (int i = 1; i <= rows; i++) {
            String at = "[" + outer + i + "]";
            switch (type) {
                case "ordered", "positive_ordered" -> {
                    String floor = type.equals("ordered") ? null : "0";
                    labels.add(bounded(name + at, i == 1 ? floor : name + "[" + outer + (i - 1) + "]", null));
                }
                case "simplex", "sum_to_zero_vector" -> {
                    if (i < rows) labels.add((type.equals("simplex") ? "ilr(" : "helmert(") + name + ")" + at);
                }
                case "cholesky_factor_corr" -> {
                    for (int j = 1; j < i; j++) labels.add("atanh(cpc(" + name + ")" + entry(outer, i, j) + ")");
                }
                case "corr_matrix" -> {
                    for (int j = i + 1; j <= rows; j++)
                        labels.add("atanh(cpc(" + name + ")" + entry(outer, j, i) + ")");
                }
                case "cholesky_factor_cov", "cov_matrix" -> {
                    String factor = type.equals("cov_matrix") ? "chol(" + name + ")" : name;
                    for (int j = 1; j <= Math.min(i, columns); j++)
                        labels.add(bounded(factor + entry(outer, i, j), i == j ? "0" : null, null));
                }
                default -> labels.add("raw(" + name + ")" + at);
            }
        }
        return labels;
    }

    static String entry(String outer, int row, int column) {
        return "[" + outer + row + "," + column + "]";
    }
}
