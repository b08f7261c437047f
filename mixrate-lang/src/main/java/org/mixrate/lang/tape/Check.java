package org.mixrate.lang.tape;

/** Demands that its one operand, a margin, is not negative. */
public final class Check implements Operation {
    /** What becomes of a lane that fails. */
    public enum Penalty {
        /** Its density is zero. */
        REJECTION,
        /** The program is refused. */
        ERROR,
        /** It needs more passes of a loop than the tape has. */
        MORE_PASSES
    }

    private final Penalty penalty;
    private final boolean strict;
    private final String cause;

    /** With {@code strict}, a margin of zero fails too. */
    public Check(Penalty penalty, boolean strict, String cause) {
        this.penalty = penalty;
        this.strict = strict;
        this.cause = cause;
    }

    public Penalty penalty() {
        return penalty;
    }

    public boolean isStrict() {
        return strict;
    }

    public String cause() {
        return cause;
    }

    boolean passes(double margin) {
        return strict ? margin > 0 : margin >= 0;
    }
}
