package org.mixrate.line;

import java.util.List;
import java.util.function.DoublePredicate;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Observable;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;

/** The law of an observable of a stationary state. The observable need not be monotone. */
final class ObservableLaw {
    /** Level crossings are sought between this many states of equal mass, and more in the tails and at the peaks. */
    private static final int CELLS = 4096;

    private static final int HALVINGS = 60;

    private final PiecewiseLaw law;
    private final Observable observable;
    private final double[] states;
    private final double[] values;
    private final double[] ascending;

    ObservableLaw(PiecewiseLaw law, Observable observable) {
        this.law = law;
        this.observable = observable;
        DoubleList grid = new DoubleList();
        for (int i = 0; i < CELLS; i++) grid.add(law.quantile((i + 0.5) / CELLS));
        for (int decade = 4; decade <= 10; decade++)
            grid.add(law.quantile(Math.pow(10, -decade))).add(law.quantile(1 - Math.pow(10, -decade)));
        for (double x : grid.toArray()) {
            if (Double.isNaN(at(x))) throw undefinedAt(observable, x);
        }
        for (double x : observable.landmarks().centres()) {
            if (law.density(x) > 0 && !Double.isNaN(at(x))) grid.add(x);
        }
        double[] coarse = grid.toSortedSet();
        for (int i = 1; i + 1 < coarse.length; i++) {
            for (int sign = -1; sign <= 1; sign += 2) refinePeak(coarse[i - 1], coarse[i], coarse[i + 1], sign, grid);
        }
        states = grid.toSortedSet();
        values = Vectors.map(states, this::at);
        ascending = new DoubleList().addAll(values).toSortedSet();
    }

    static InputException undefinedAt(Observable observable, double x) {
        return new InputException(observable + " is NaN at x = " + Numbers.text(x, 6) + ", where the chain can be");
    }

    private double at(double x) {
        return observable.function().applyAsDouble(x);
    }

    /**
     * If sign × the observable peaks at the middle state, adds states that close in on the true peak or pole. The
     * levels beyond the values on the grid would otherwise seem to have no mass.
     */
    private void refinePeak(double left, double middle, double right, int sign, DoubleList grid) {
        double best = sign * at(middle);
        if (!(best > sign * at(left) && best >= sign * at(right))) return;
        for (int i = 0; i < HALVINGS; i++) {
            boolean leftwards = middle - left > right - middle;
            double x = middle / 2 + (leftwards ? left : right) / 2;
            double value = sign * at(x);
            if (value > best && Double.isFinite(value) && law.density(x) > 0) {
                if (leftwards) right = middle;
                else left = middle;
                middle = x;
                best = value;
                grid.add(x);
            } else if (leftwards) {
                left = x;
            } else {
                right = x;
            }
        }
    }

    /** The least level that the observable is at or below with this probability. */
    double quantile(double probability) {
        int low = -1;
        int high = ascending.length - 1;
        while (high - low > 1) {
            int middle = (low + high) / 2;
            if (cumulative(ascending[middle]) >= probability) high = middle;
            else low = middle;
        }
        return bisect(ascending[high], ascending[Math.max(0, low)], level -> cumulative(level) >= probability);
    }

    /** The point nearest to {@code outside} at which a condition holds that holds at {@code inside}. */
    private static double bisect(double inside, double outside, DoublePredicate holds) {
        for (int i = 0; i < HALVINGS; i++) {
            double middle = inside / 2 + outside / 2;
            if (holds.test(middle)) inside = middle;
            else outside = middle;
        }
        return inside;
    }

    /** The probability that the observable is at or below the level. */
    double cumulative(double level) {
        boolean inside = values[0] <= level;
        double mass = 0;
        for (double x : crossings(level)) {
            mass += inside ? law.cumulative(x) : -law.cumulative(x);
            inside = !inside;
        }
        return inside ? mass + 1 : mass;
    }

    /** 1 where the observable is at or below the level, and else 0. */
    Observable indicator(double level) {
        double[] jumps = new DoubleList().addAll(crossings(level)).toSortedSet();
        return new Observable(
                observable + " <= " + Numbers.text(level, 6),
                x -> at(x) <= level ? 1 : 0,
                new Landmarks(List.of(), DoubleList.boxed(jumps), true, false));
    }

    private double[] crossings(double level) {
        DoubleList found = new DoubleList();
        for (int i = 1; i < states.length; i++) {
            boolean inside = values[i - 1] <= level;
            if (inside == (values[i] <= level)) continue;
            found.add(bisect(states[inside ? i - 1 : i], states[inside ? i : i - 1], x -> at(x) <= level));
        }
        return found.toArray();
    }
}
