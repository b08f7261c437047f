package org.mixrate.lang.tape;

import java.util.stream.IntStream;

/**
 * A partition of the terms and checks of a long target into parts that threads can evaluate at once. It depends on the
 * tape alone, so the sum has the same bits on any number of threads.
 *
 * @param needs for each call, the parts that need it
 */
@SuppressWarnings("ArrayRecordComponent")
public record TapePartition(int parts, byte[] needs) {
    /** Sets of parts are the bits of a byte. */
    private static final int MOST_PARTS = 8;

    /** A part of fewer operands and numbers than this is over before another thread has woken. */
    private static final int LEAST_ENTRIES = 1500;

    /** Every part reads all inputs, and repeats the calls that it shares with others. That may add this share. */
    private static final double MOST_WASTE = 0.1;

    /** A part may be so many times its even share. Threads gain little if one part has most of the work. */
    private static final double MOST_SHARES = 1.7;

    public static final TapePartition WHOLE = new TapePartition(1, new byte[0]);

    /** A tape stays whole if a failed check can do more than reject, since the first such check must then prevail. */
    public static TapePartition of(Tape tape) {
        if (!tape.onlyRejects()) return WHOLE;
        long whole = tape.entries();
        for (int parts = MOST_PARTS; parts > 1; parts /= 2) {
            if (whole < (long) parts * LEAST_ENTRIES) continue;
            TapePartition partition = new TapePartition(parts, needs(tape, parts));
            if (partition.pays(tape)) return partition;
        }
        return WHOLE;
    }

    /** Whether a term or a check belongs to a part. */
    boolean holds(int part, int call) {
        return parts == 1 || (needs[call] >> part & 1) != 0;
    }

    /** Each part gets a run of the terms. A check goes where the last of its operands is first computed. */
    private static byte[] needs(Tape tape, int parts) {
        byte[] needs = new byte[tape.size];
        long terms = IntStream.range(1, tape.size).filter(tape::isTerm).count();
        long dealt = 0;
        for (int call = 1; call < tape.size; call++) {
            if (tape.isTerm(call)) needs[call] = (byte) (1 << (parts * dealt++ / terms));
        }
        spreadBack(tape, needs);
        for (int call = 1; call < tape.size; call++) {
            if (needs[call] != 0 || tape.owner(call) != call) continue;
            int home = 1;
            for (int k = 0; k < tape.arity(call); k++)
                home = Math.max(home, Integer.lowestOneBit(needs[tape.owner(tape.operand(call, k))] & 0xff));
            needs[call] = (byte) home;
        }
        spreadBack(tape, needs);
        return needs;
    }

    private static void spreadBack(Tape tape, byte[] needs) {
        for (int call = tape.size - 1; call > 0; call--) {
            for (int k = 0; k < tape.arity(call); k++) needs[tape.owner(tape.operand(call, k))] |= needs[call];
        }
    }

    private boolean pays(Tape tape) {
        long[] loads = new long[parts];
        long waste = (parts - 1L) * tape.inputs / 2;
        for (int call = 1; call < tape.size; call++) {
            if (tape.operations[call] instanceof Operation.Input) continue;
            int entries = tape.arity(call) + tape.firstNumbers[call + 1] - tape.firstNumbers[call];
            waste += Math.max(0L, Integer.bitCount(needs[call] & 0xff) - 1) * entries;
            for (int part = 0; part < parts; part++) loads[part] += holds(part, call) ? entries : 0;
        }
        long heaviest = 0;
        for (long load : loads) heaviest = Math.max(heaviest, load);
        return waste <= MOST_WASTE * tape.entries() && parts * heaviest <= MOST_SHARES * tape.entries();
    }
}
