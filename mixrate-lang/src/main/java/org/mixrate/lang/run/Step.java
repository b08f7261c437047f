package org.mixrate.lang.run;

import static org.mixrate.lang.run.NarrowCode.LANES;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A part of some {@link NarrowCode}. It reads and writes the four lanes of values at their places in one array. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
sealed interface Step {
    void run(double[] v, Frame frame);

    /** A series of out = s·a·b + t·c, with four places and two scalars for each. One may read those before it. */
    record Arithmetic(int[] places, double[] scalars) implements Step {
        @Override
        public void run(double[] v, Frame frame) {
            for (int i = 0; i < scalars.length; i += 2) {
                int out = places[2 * i];
                int a = places[2 * i + 1];
                int b = places[2 * i + 2];
                int c = places[2 * i + 3];
                double s = scalars[i];
                double t = scalars[i + 1];
                double p = Math.fma(s * v[a], v[b], t * v[c]);
                double q = Math.fma(s * v[a + 1], v[b + 1], t * v[c + 1]);
                double r = Math.fma(s * v[a + 2], v[b + 2], t * v[c + 2]);
                store(v, out, p, q, r, Math.fma(s * v[a + 3], v[b + 3], t * v[c + 3]));
            }
        }
    }

    record Quotient(int out, int a, int b) implements Step {
        @Override
        public void run(double[] v, Frame frame) {
            store(v, out, v[a] / v[b], v[a + 1] / v[b + 1], v[a + 2] / v[b + 2], v[a + 3] / v[b + 3]);
        }
    }

    record Root(int out, int a) implements Step {
        @Override
        public void run(double[] v, Frame frame) {
            store(v, out, Math.sqrt(v[a]), Math.sqrt(v[a + 1]), Math.sqrt(v[a + 2]), Math.sqrt(v[a + 3]));
        }
    }

    /** Sums of weight·a·b. Each has three heads: its place, that of its start, and where its terms end. */
    record Products(int[] heads, int[] places, double[] weights) implements Step {
        @Override
        public void run(double[] v, Frame frame) {
            for (int h = 0, i = 0; h < heads.length; h += 3) {
                int start = heads[h + 1];
                double p = v[start], q = v[start + 1], r = v[start + 2], s = v[start + 3];
                for (int end = heads[h + 2]; i < end; i++) {
                    int a = places[2 * i];
                    int b = places[2 * i + 1];
                    double w = weights[i];
                    p = Math.fma(w * v[a], v[b], p);
                    q = Math.fma(w * v[a + 1], v[b + 1], q);
                    r = Math.fma(w * v[a + 2], v[b + 2], r);
                    s = Math.fma(w * v[a + 3], v[b + 3], s);
                }
                store(v, heads[h], p, q, r, s);
            }
        }
    }

    /**
     * Sums of weight·a, two at a time, since each addition waits for the one before. Their terms alternate. A pair has
     * five heads: its places, those of its starts, and where its terms end.
     */
    record Sums(int[] heads, int[] places, double[] weights) implements Step {
        @Override
        public void run(double[] v, Frame frame) {
            for (int h = 0, i = 0; h < heads.length; h += 5) {
                int a = heads[h + 2];
                int b = heads[h + 3];
                double p = v[a], q = v[a + 1], r = v[a + 2], s = v[a + 3];
                double w = v[b], x = v[b + 1], y = v[b + 2], z = v[b + 3];
                for (int end = heads[h + 4]; i < end; i += 2) {
                    a = places[i];
                    b = places[i + 1];
                    p = Math.fma(weights[i], v[a], p);
                    q = Math.fma(weights[i], v[a + 1], q);
                    r = Math.fma(weights[i], v[a + 2], r);
                    s = Math.fma(weights[i], v[a + 3], s);
                    w = Math.fma(weights[i + 1], v[b], w);
                    x = Math.fma(weights[i + 1], v[b + 1], x);
                    y = Math.fma(weights[i + 1], v[b + 2], y);
                    z = Math.fma(weights[i + 1], v[b + 3], z);
                }
                store(v, heads[h], p, q, r, s);
                store(v, heads[h + 1], w, x, y, z);
            }
        }
    }

    /**
     * Sums of the same values under different weights, as vectors along the sums, whose places follow {@code first}.
     *
     * @param columns for each of the sources, its weight in each sum
     */
    record Matrix(int first, int[] starts, int[] sources, double[][] columns) implements Step {
        @Override
        public void run(double[] v, Frame frame) {
            int n = starts.length;
            double[] p = frame.register(0), q = frame.register(2), r = frame.register(4), s = frame.register(6);
            for (int i = 0; i < n; i++) {
                int start = starts[i];
                p[i] = v[start];
                q[i] = v[start + 1];
                r[i] = v[start + 2];
                s[i] = v[start + 3];
            }
            int k = 0;
            for (; k + 1 < sources.length; k += 2) {
                FmaLoops.addTwoToTwo(n, columns[k], columns[k + 1], v, sources[k], sources[k + 1], p, q);
                FmaLoops.addTwoToTwo(n, columns[k], columns[k + 1], v, sources[k] + 2, sources[k + 1] + 2, r, s);
            }
            for (int lane = 0; k < sources.length && lane < LANES; lane++) {
                double[] sum = frame.register(2 * lane);
                FmaLoops.scaleAdd(n, v[sources[k] + lane], columns[k], 1, sum, sum);
            }
            for (int i = 0; i < n; i++) store(v, first + LANES * i, p[i], q[i], r[i], s[i]);
        }
    }

    /** One instruction in many calls. Its s and t have a figure for each element, unless all calls share them. */
    record Loop(
            Instruction instruction,
            int[] registers,
            double s,
            double @Nullable [] eachS,
            double t,
            double @Nullable [] eachT) {
        /** Register 0 is spare. */
        void run(int n, Frame frame, double[] out) {
            int last = registers.length - 1;
            if (last < 0) {
                if (eachS == null) Arrays.fill(out, 0, n, s);
                else System.arraycopy(eachS, 0, out, 0, n);
                return;
            }
            double[] a = frame.register(registers[0]);
            double[] b = frame.register(registers[Math.min(1, last)]);
            double[] c = frame.register(registers[Math.min(2, last)]);
            if (eachS == null && eachT == null) {
                frame.apply(instruction, s, a, b, t, c, frame.register(registers[last]), out);
                return;
            }
            // Adding −0 changes no bit of a product.
            double[] addend = eachT;
            if (instruction.adds()) {
                addend = eachT == null ? c : frame.register(0);
                if (eachT != null) FmaLoops.product(n, 1, eachT, c, -0.0, addend);
            }
            double[] factor = instruction.multiplies() ? b : eachS;
            if (eachS != null && instruction.multiplies()) {
                FmaLoops.product(n, 1, eachS, a, -0.0, out);
                a = out;
            }
            double scale = eachS == null ? s : 1;
            double weight = eachT == null ? t : 1;
            if (factor != null && addend != null) FmaLoops.productAdd(n, scale, a, factor, weight, addend, out);
            else if (factor != null) FmaLoops.product(n, scale, a, factor, t, out);
            else if (addend != null) FmaLoops.scaleAdd(n, scale, a, weight, addend, out);
        }
    }

    /**
     * So many calls of one body, as vectors. After the spare register come those of the loops, and then the inputs.
     * Each export fills a run of places, and the first of them is {@code first}.
     *
     * @param sources for each input, its place in each call; or only in the first, if the others follow it
     */
    record Vectors(int first, int count, int[][] sources, Loop[] loops, int[] exports) implements Step {
        @Override
        public void run(double[] v, Frame frame) {
            int n = LANES * count;
            for (int k = 0; k < sources.length; k++) {
                double[] input = frame.register(2 * (1 + loops.length + k));
                if (sources[k].length < count) System.arraycopy(v, sources[k][0], input, 0, n);
                else gather(v, sources[k], input);
            }
            frame.begin(n, false);
            for (int j = 0; j < loops.length; j++) loops[j].run(n, frame, frame.register(2 * (1 + j)));
            for (int e = 0; e < exports.length; e++)
                System.arraycopy(frame.register(2 * (1 + exports[e])), 0, v, first + e * n, n);
        }
    }

    private static void gather(double[] v, int[] places, double[] into) {
        for (int i = 0; i < places.length; i++) {
            int at = places[i];
            store(into, LANES * i, v[at], v[at + 1], v[at + 2], v[at + 3]);
        }
    }

    private static void store(double[] v, int at, double p, double q, double r, double s) {
        v[at] = p;
        v[at + 1] = q;
        v[at + 2] = r;
        v[at + 3] = s;
    }
}
