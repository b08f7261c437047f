package org.mixrate.chain.finite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.math.Numbers;
import org.mixrate.reason.FiniteInputReason;
import org.mixrate.reason.Reason;

/** Makes a chain of a matrix whose row x is the law of the next state. The metric counts hops along possible moves. */
public final class TransitionMatrix {

    /** Keeps rounding from refusing a row that misses 1 by exactly its slack. */
    private static final double SLACK_MARGIN = 1 + 1e-9;
    /** A row may always miss 1 by this much, as one computed in single precision does. */
    public static final double ROUNDING = 1e-6;

    /**
     * The error that a matrix exponential or a power in double precision can leave in an entry or a sum. It is a margin
     * chosen by judgement.
     */
    static final double NOISE = 1e-12;

    private TransitionMatrix() {}

    /** With the states named 1 to n. */
    public static FiniteChain of(double[][] rows) {
        return of(rows, Names.numbered(rows.length));
    }

    public static FiniteChain of(double[][] rows, List<String> states) {
        requireSquare(rows, states.size());
        return of(SparseRows.of(rows), states, x -> ROUNDING, List.<Reason>of());
    }

    /**
     * From sparse rows.
     *
     * @param slack how far each row may miss 1; it is then rescaled, with a note
     * @param notes remarks on how it was read, which every result repeats
     */
    public static FiniteChain of(SparseRows rows, List<String> names, IntToDoubleFunction slack, List<Reason> notes) {
        List<String> states = Names.requireDistinct(names);
        int size = rows.size();
        if (size != states.size())
            throw new InputException(
                    "there are " + Names.count(states.size(), "name") + " for " + Names.count(size, "state"));
        if (size < 2) throw new InputException("a chain needs at least two states");
        double[] sums = rowSums(rows, states);
        requireRounding(rows, sums, slack, states);
        double[] diagonal = new double[size];
        double[] stay = new double[size];
        double[] share = new double[size];
        Entries moves = new Entries(true);
        int rescaled = 0;
        double worst = 0;
        for (int x = 0; x < size; x++) {
            double miss = Math.abs(sums[x] - 1);
            // Rescaling by a rounding error would only part the entries that two rows share.
            boolean whole = miss <= Math.ulp(1.0) * rows.length(x);
            share[x] = whole ? 1 : 1 / sums[x];
            if (miss > NOISE) rescaled++;
            worst = Math.max(worst, miss);
            for (int k = rows.start(x); k < rows.end(x); k++) {
                if (rows.column(k) == x) diagonal[x] = Math.max(0, rows.value(k));
                else if (rows.value(k) > 0) moves.add(x, rows.column(k), rows.value(k));
            }
            stay[x] = share[x] * diagonal[x];
        }
        List<Reason> remarks = new ArrayList<>(notes);
        noise(rows).ifPresent(remarks::add);
        if (rescaled > 0) remarks.add(FiniteInputReason.ROWS_RESCALED.of(rescaled, worst));
        SparseRows links = moves.mirrored(size).pattern();
        return new FiniteChain(
                states,
                new Transitions(moves.summed(size), share, stay, diagonal),
                Metric.along(links),
                Pairs.above(links),
                "a transition matrix of " + Names.count(size, "state"),
                remarks);
    }

    private static double[] rowSums(SparseRows rows, List<String> states) {
        double[] sums = new double[rows.size()];
        for (int x = 0; x < sums.length; x++) {
            for (int k = rows.start(x); k < rows.end(x); k++) {
                double value = rows.value(k);
                if (!(value >= -NOISE && Double.isFinite(value))) {
                    Generators.refuse(rows);
                    throw new InputException(place(x, rows.column(k), states) + " is " + Numbers.text(value)
                            + (value < 0 ? ", but a probability cannot be negative" : ", which is no probability"));
                }
                sums[x] += Math.max(0, value);
            }
        }
        return sums;
    }

    /** Negative entries show that the matrix has rounding errors, and so its tiniest positive ones may be errors too. */
    private static Optional<Reason> noise(SparseRows rows) {
        DoubleSummaryStatistics negative =
                values(rows).filter(value -> value < 0).summaryStatistics();
        if (negative.getCount() == 0) return Optional.empty();
        long tiny = values(rows).filter(value -> value > 0 && value <= NOISE).count();
        List<Reason> positive =
                tiny == 0 ? List.of() : List.of(FiniteInputReason.TINY_POSITIVE_ENTRIES.of(tiny, NOISE));
        return Optional.of(FiniteInputReason.NEGATIVE_ENTRIES.of(negative.getCount(), negative.getMin(), positive));
    }

    private static DoubleStream values(SparseRows rows) {
        return IntStream.range(0, rows.entries()).mapToDouble(rows::value);
    }

    /** A row may miss 1 by its slack, unless the columns fit so much better that they must be the laws. */
    private static void requireRounding(
            SparseRows rows, double[] sums, IntToDoubleFunction slack, List<String> states) {
        double[] columnSums = new double[sums.length];
        for (int k = 0; k < rows.entries(); k++) columnSums[rows.column(k)] += rows.value(k);
        double columnMiss =
                Arrays.stream(columnSums).map(sum -> Math.abs(sum - 1)).max().orElseThrow();
        double rowMiss = Arrays.stream(sums).map(sum -> Math.abs(sum - 1)).max().orElseThrow();
        for (int x = 0; x < sums.length; x++) {
            double miss = Math.abs(sums[x] - 1);
            if (miss <= ROUNDING) continue;
            double allowed = slack.applyAsDouble(x) * SLACK_MARGIN;
            if (miss <= allowed && columnMiss > NOISE) continue;
            boolean transposed = columnMiss <= Math.min(rowMiss / 2, Math.max(2 * allowed, ROUNDING));
            throw new InputException(row(x, states) + " sums to " + Numbers.text(sums[x], 10) + ", not 1; "
                    + (transposed
                            ? "each column does, so the matrix is transposed. A row must be the law of the next state"
                            : "a row must be the law of the next state, as probabilities"));
        }
    }

    static void requireSquare(double[][] rows, int size) {
        if (rows.length != size) {
            throw new InputException(
                    "it has " + Names.count(rows.length, "row") + " for " + Names.count(size, "state"));
        }
        for (int x = 0; x < size; x++) {
            if (rows[x].length != size) {
                throw new InputException("row " + (x + 1) + " has " + Names.count(rows[x].length, "value") + " for "
                        + Names.count(size, "state"));
            }
        }
    }

    static String place(int x, int y, List<String> states) {
        return row(x, states) + ", column " + numberAndName(y, states);
    }

    private static String row(int x, List<String> states) {
        return "row " + numberAndName(x, states);
    }

    private static String numberAndName(int x, List<String> states) {
        String number = Integer.toString(x + 1);
        return states.get(x).equals(number) ? number : number + " (" + Names.quote(states.get(x)) + ")";
    }
}
