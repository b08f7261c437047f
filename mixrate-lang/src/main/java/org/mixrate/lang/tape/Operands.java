package org.mixrate.lang.tape;

/** What one pass gives a {@link Template}: for each operand a slot, or 0 and a number. */
public final class Operands {
    public final int[] slots = new int[Template.MOST_OPERANDS];
    public final double[] numbers = new double[Template.MOST_OPERANDS];
    /** Those that stay the same for all elements of a container, as bits. */
    public long broadcast;
}
