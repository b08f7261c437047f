package org.mixrate.proof.verifier;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Encloses some terms together, each shared part once. */
final class TermList {
    private final List<Term> order = new ArrayList<>();
    private final List<int[]> arguments = new ArrayList<>();
    private final int[] results;

    /** The work of one enclosure, in about the time of a product and a sum. */
    final long work;

    /** The states at which the term at this place in the list, which is a sign, has this value. */
    record Side(int place, Range sign) {
        static final Side BOTH = new Side(-1, Range.SIGNS);
    }

    TermList(Term... terms) {
        results = place(List.of(terms), new HashMap<>());
        work = order.stream().mapToLong(TermList::work).sum();
    }

    /** Lists the terms, each after its arguments, and gives their places. */
    private int[] place(List<Term> terms, Map<Term, Integer> places) {
        int[] at = new int[terms.size()];
        for (int i = 0; i < at.length; i++) {
            Term term = terms.get(i);
            Integer known = places.get(term);
            if (known == null) {
                int[] inner = place(term.arguments, places);
                known = order.size();
                places.put(term, known);
                order.add(term);
                arguments.add(inner);
            }
            at[i] = known;
        }
        return at;
    }

    private static long work(Term term) {
        return switch (term.kind) {
            case STATE, NOISE, LINEAR, PRODUCT, ABS, SIGN -> 1 + term.arguments.size();
            case POWER -> term.constant.lo() == 2 ? 2 : 12;
            case LOG_PHI, HAZARD -> 100;
            default -> 12;
        };
    }

    /** The terms' ranges on a box. */
    Range[] on(Range state, Range noise) {
        return on(state, noise, Side.BOTH);
    }

    /** The same on that part of the box which is on one side of a kink. */
    Range[] on(Range state, Range noise, Side side) {
        Range[] values = all(state, noise, side);
        Range[] found = new Range[results.length];
        for (int i = 0; i < found.length; i++) found[i] = values[results[i]];
        return found;
    }

    private Range[] all(Range state, Range noise, Side side) {
        Range[] values = new Range[order.size()];
        for (int i = 0; i < values.length; i++) {
            Term term = order.get(i);
            values[i] = switch (term.kind) {
                case STATE -> state;
                case NOISE -> noise;
                default -> i == side.place ? side.sign : term.enclose(values, arguments.get(i));
            };
        }
        return values;
    }

    /** Sides that together cover a cell: two if a sign that depends on the state alone may change in it, and else one. */
    List<Side> sides(Range state) {
        Range[] values = all(state, Range.ZERO, Side.BOTH);
        for (int i = 0; i < values.length; i++) {
            if (order.get(i).kind == Term.Kind.SIGN && !order.get(i).noisy && !values[i].isPoint())
                return List.of(new Side(i, Range.of(-1)), new Side(i, Range.ONE));
        }
        return List.of(Side.BOTH);
    }

    /** The terms' growths on an unbounded region. */
    Growth[] on(Growth state, Growth noise) {
        Growth[] values = new Growth[order.size()];
        Range[] ranges = new Range[order.size()];
        for (int i = 0; i < values.length; i++) {
            Term term = order.get(i);
            int[] at = arguments.get(i);
            Growth value = switch (term.kind) {
                case STATE -> state;
                case NOISE -> noise;
                case LINEAR -> {
                    Growth sum = Growth.flat(term.constant, state.from());
                    for (int k = 0; k < at.length; k++) sum = sum.plus(values[at[k]].times(term.coefficients.get(k)));
                    yield sum;
                }
                case PRODUCT -> values[at[0]].times(values[at[1]]);
                case POWER -> values[at[0]].pow(term.constant.lo());
                case ABS -> values[at[0]].abs();
                case SOFTPLUS -> values[at[0]].nearPositivePart(term.enclose(ranges, at));
                case HAZARD -> values[at[0]].times(Range.of(-1)).nearPositivePart(term.enclose(ranges, at));
                case LOG -> values[at[0]].log();
                case EXP, LOGISTIC -> values[at[0]].belowExp(term.enclose(ranges, at));
                case SIN, COS, ATAN, SIGN, LOG_PHI -> Growth.flat(term.enclose(ranges, at), state.from());
            };
            values[i] = value;
            ranges[i] = value.range();
        }
        Growth[] found = new Growth[results.length];
        for (int i = 0; i < found.length; i++) found[i] = values[results[i]];
        return found;
    }
}
