package org.mixrate.line.kernel;

import java.util.List;

/** The measure |K|(x, ·) without the rejection atom, and the estimated error in its (weighted) integral. */
public record Variation(List<MeasurePiece> pieces, double error) {
    static final Variation FAILED = new Variation(List.of(), Double.POSITIVE_INFINITY);

    public double total() {
        double sum = 0;
        for (MeasurePiece piece : pieces) sum += piece.total();
        return sum;
    }
}
