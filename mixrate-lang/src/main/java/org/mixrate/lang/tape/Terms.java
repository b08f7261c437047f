package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Branches;

/** A list of scalar terms, each a function of earlier ones, from which any part can be evaluated alone. It serves one thread. */
final class Terms {
    private final int inputs;
    private final List<int[]> arguments = new ArrayList<>();
    private final List<ToDoubleFunction<double[]>> rules = new ArrayList<>();
    private final List<Integer> lastInputs = new ArrayList<>();
    private double[] values = new double[0];

    /** The first terms are the entries of a point. */
    Terms(int inputs) {
        this.inputs = inputs;
        while (size() < inputs) add(all -> Double.NaN);
    }

    int size() {
        return rules.size();
    }

    /** The rule reads its arguments from the values of all terms. Returns the new term's index. */
    int add(ToDoubleFunction<double[]> rule, int... read) {
        lastInputs.add(
                size() < inputs
                        ? size()
                        : Arrays.stream(read).map(this::lastInput).max().orElse(-1));
        arguments.add(read);
        rules.add(rule);
        return size() - 1;
    }

    /** The last entry of a point that a term depends on; −1 if there is none. */
    int lastInput(int term) {
        return lastInputs.get(term);
    }

    int[] arguments(int term) {
        return arguments.get(term);
    }

    /** The terms that some others need, which are found on first use. */
    final class Part implements Branches.Margin {
        private final int[] roots;
        private final int line;
        private int @Nullable [] needed;

        Part(int line, int... roots) {
            this.roots = roots;
            this.line = line;
        }

        private int[] needed() {
            if (needed != null) return needed;
            BitSet read = new BitSet();
            for (int root : roots) read.set(root);
            for (int term = read.length() - 1; term >= 0; term = read.previousSetBit(term - 1)) {
                for (int argument : arguments(term)) read.set(argument);
            }
            needed = read.stream().toArray();
            return needed;
        }

        private double[] run(double[] point) {
            if (values.length < size()) values = new double[size()];
            for (int term : needed())
                values[term] = term < inputs ? point[term] : rules.get(term).applyAsDouble(values);
            return values;
        }

        /** The values of all the roots. */
        double[] at(double[] point) {
            double[] all = run(point);
            return IntStream.of(roots).mapToDouble(root -> all[root]).toArray();
        }

        /** That of the first. */
        @Override
        public double applyAsDouble(double[] point) {
            return run(point)[roots[0]];
        }

        @Override
        public int line() {
            return line;
        }

        @Override
        public int[] inputs() {
            return Arrays.stream(needed()).takeWhile(term -> term < inputs).toArray();
        }

        @Override
        public int cost() {
            return needed().length;
        }
    }
}
