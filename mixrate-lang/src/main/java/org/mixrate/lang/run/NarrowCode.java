package org.mixrate.lang.run;

/**
 * A {@link Dataflow} compiled for a few lanes, where a loop over them would take longer to start than to run. Arithmetic
 * is unrolled over the lanes, and costly functions run as vectors along their calls. Immutable, so threads share it.
 */
public final class NarrowCode {
    /** The lanes of one value lie side by side, from its place. */
    public static final int LANES = 4;

    private final Step[] steps;
    private final int[] places;
    private final int size;
    private final int registers;
    private final long cost;

    /** It computes the wanted values, and keeps room for the given ones. */
    public NarrowCode(Dataflow flow, int[] wanted) {
        StepWriter writer = new StepWriter(flow);
        new Schedule(flow, wanted).writeTo(writer);
        steps = writer.finish();
        places = writer.places;
        size = writer.size;
        registers = writer.registers;
        cost = writer.cost;
    }

    /** Where a value that is given or wanted stands. */
    public int place(int value) {
        return places[value];
    }

    /** Roughly the time for all its lanes, in the operations of {@link Routine#cost}. */
    public long cost() {
        return cost;
    }

    /** Room for the values of one thread. */
    public double[] newValues() {
        double[] values = new double[size];
        for (int lane = 0; lane < LANES; lane++) values[places[Dataflow.ONE] + lane] = 1;
        return values;
    }

    public Frame newFrame() {
        return new Frame(StepWriter.WIDTH, registers, false, new Routine[0]);
    }

    public void run(double[] values, Frame frame) {
        for (Step step : steps) step.run(values, frame);
    }
}
