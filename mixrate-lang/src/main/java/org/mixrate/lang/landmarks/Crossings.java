package org.mixrate.lang.landmarks;

import java.util.ArrayList;
import java.util.List;

/** Brackets in which a function passes a level, bisected together, one to a lane. */
final class Crossings {
    private final List<Bracket> brackets = new ArrayList<>();

    /** The function is under the level at {@code below} and not at {@code above}; either may be on the left. */
    private static class Bracket {
        double level;
        double below;
        double above;
    }

    void add(double level, double below, double above) {
        Bracket bracket = new Bracket();
        bracket.level = level;
        bracket.below = below;
        bracket.above = above;
        brackets.add(bracket);
    }

    /** For each bracket, a double at which the function has reached the level and next to which it has not. None if the budget runs out. */
    List<Double> solve(MeteredEvaluator function) {
        int lanes = brackets.size();
        double[] x = new double[lanes];

        for (boolean open = lanes > 0; open; ) {
            for (int i = 0; i < lanes; i++) x[i] = middle(brackets.get(i).below, brackets.get(i).above);
            double[][] values = function.at(x);
            if (values == null) return List.of();
            open = false;
            for (int i = 0; i < lanes; i++) {
                Bracket bracket = brackets.get(i);
                if (x[i] == bracket.below || x[i] == bracket.above) continue;
                if (values[0][i] < bracket.level) bracket.below = x[i];
                else bracket.above = x[i];
                open = true;
            }
        }
        List<Double> roots = new ArrayList<>();
        for (Bracket bracket : brackets) roots.add(bracket.above);
        return roots;
    }

    /** Halves the number of doubles between the two, so that 64 steps reach the last bit at any scale. */
    private static double middle(double a, double b) {
        if (Math.min(a, b) < 0 && Math.max(a, b) > 0) return 0;
        long bits = (Double.doubleToLongBits(Math.abs(a)) + Double.doubleToLongBits(Math.abs(b))) >>> 1;
        return Math.copySign(Double.longBitsToDouble(bits), a + b);
    }
}
