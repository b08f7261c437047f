package org.mixrate.cli.finite;

import java.util.OptionalDouble;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Numbers;
import org.mixrate.result.finite.FiniteCurvature;

/** Rounds the figures of a finite chain, whose only error is rounding. */
final class ExactFigures {

    private static final int DIGITS = 6;

    private ExactFigures() {}

    static Value.Figure exact(OptionalDouble value) {
        return value.isPresent() ? exact(value.getAsDouble()) : Value.MISSING;
    }

    static Value.Figure exact(double value) {
        return new Value.Figure(value, ExactFigures::text);
    }

    /** Six digits, or as many as show how far from 1 it is. */
    static String text(double value) {
        double gap = Math.abs(1 - value);
        return Numbers.text(value, gap > 1e-12 ? Math.max(DIGITS, 3 - (int) Math.log10(gap)) : DIGITS);
    }

    static double kappa(FiniteCurvature.Pair pair) {
        return pair.kappa().orElse(Double.NaN);
    }
}
