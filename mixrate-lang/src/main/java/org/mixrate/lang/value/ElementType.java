package org.mixrate.lang.value;

import java.util.Locale;

/** What an array holds, or what a value is that is no array. */
public enum ElementType {
    INT(0),
    REAL(0),
    VECTOR(1),
    ROW_VECTOR(1),
    MATRIX(2);

    private final int rank;

    ElementType(int rank) {
        this.rank = rank;
    }

    /** That of a declared type, such as {@code simplex}. */
    public static ElementType of(String type) {
        if (type.startsWith("complex") || type.endsWith("stochastic_matrix") || type.equals("sum_to_zero_matrix")) {
            throw StanError.mistake(
                    "Stan's type '" + type + "' is not supported", "Build it from reals, vectors or simplexes.");
        }
        return switch (type) {
            case "int" -> INT;
            case "real" -> REAL;
            case "row_vector" -> ROW_VECTOR;
            default -> type.endsWith("matrix") || type.startsWith("cholesky") ? MATRIX : VECTOR;
        };
    }

    /** How many sizes it has. */
    public int rank() {
        return rank;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
