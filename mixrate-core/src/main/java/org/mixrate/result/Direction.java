package org.mixrate.result;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/** A unit vector in the names of the coordinates, with its largest terms first. */
public record Direction(List<Term> terms) {
    /** A longer direction keeps only so many of its terms. */
    private static final int MOST_TERMS = 12;

    /** Terms that make up this share of a direction stand for the whole in its text. It is chosen by judgement. */
    private static final double NEARLY_ALL = 0.95;

    public Direction {
        terms = List.copyOf(terms);
    }

    /**
     * One component.
     *
     * @param name of the coordinate, such as {@code tau}
     * @param label what that coordinate is, such as {@code log(tau)}
     */
    public record Term(String name, String label, double weight) {}

    /** Scaled to length 1, with the sign that makes its largest term positive. */
    public static Direction of(List<String> names, List<String> labels, double[] weights) {
        double[] unit = Matrices.unit(weights);
        double[] smallness = Vectors.of(unit.length, k -> -Math.abs(unit[k]));
        int[] order = Statistics.order(smallness);
        List<Term> terms = new ArrayList<>();
        for (int j = 0; j < Math.min(MOST_TERMS, order.length); j++) {
            terms.add(new Term(
                    names.get(order[j]), labels.get(order[j]), Math.signum(unit[order[0]]) * unit[order[j]] + 0.0));
        }
        return new Direction(terms);
    }

    public boolean isNearlyOneTerm() {
        return terms.get(0).weight() > NEARLY_ALL;
    }

    /** Up to three terms, such as "0.82 log(tau) − 0.45 theta[1] + …"; one alone if it is nearly the whole. */
    @Override
    public String toString() {
        return text(Term::label);
    }

    /** The same with another word for each term. */
    public String text(Function<Term, String> word) {
        if (isNearlyOneTerm()) return word.apply(terms.get(0));
        StringBuilder text = new StringBuilder();
        double shown = 0;
        for (int j = 0; j < Math.min(3, terms.size()) && shown < NEARLY_ALL; j++) {
            Term term = terms.get(j);
            if (j > 0) text.append(term.weight() < 0 ? " − " : " + ");
            text.append(Numbers.text(Math.abs(term.weight()), 2)).append(' ').append(word.apply(term));
            shown += term.weight() * term.weight();
        }
        return text + (shown < NEARLY_ALL ? " + …" : "");
    }
}
