package org.mixrate.lang.run;

/** Takes calls on numbered registers. A {@link Frame} runs them, and a {@link Dataflow} notes them down. */
public interface Calls {
    /** How many columns one loop of a matrix product takes. */
    int COLUMNS = 5;

    /** One call of a routine, whose registers are listed in {@code code} from {@code at}. */
    void run(Routine routine, int[] code, int at, double[] numbers, int firstNumber);

    /**
     * out = addend + Σ weights[first + k × stride] × column k, added in order, over up to {@link #COLUMNS} columns.
     * Those are the registers listed in {@code code} from {@code at}, or their twins.
     */
    void combine(int[] code, int at, int count, int twin, double[] weights, int first, int stride, int addend, int out);
}
