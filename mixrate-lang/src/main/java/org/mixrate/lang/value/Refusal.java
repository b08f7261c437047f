package org.mixrate.lang.value;

/** Something that a program cannot do. Whoever runs the program adds the place. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** It decides what happens when only some values of the parameters lead here. */
    public enum Severity {
        /** The program is refused in any case. */
        MISTAKE,
        /** It is refused if a point leads here, as for an index out of range. */
        FAULT,
        /** A point that leads here has density zero. */
        REJECTION
    }

    private final Severity severity;
    private final String reason;
    private final String mend;

    public Refusal(Severity severity, String reason, String mend) {
        super(reason, null, false, false);
        this.severity = severity;
        this.reason = reason;
        this.mend = mend;
    }

    public static Refusal mistake(String reason, String mend) {
        return new Refusal(Severity.MISTAKE, reason, mend);
    }

    public static Refusal fault(String reason, String mend) {
        return new Refusal(Severity.FAULT, reason, mend);
    }

    public static Refusal rejection(String reason) {
        return new Refusal(
                Severity.REJECTION,
                reason,
                "No value of the parameters can change that. Check the data and this line.");
    }

    public static Refusal sizes(String what, Shape a, Shape b) {
        return fault(
                "the sizes do not match: " + what + " has " + a + " and " + b, "Check the sizes in the declarations.");
    }

    public Severity severity() {
        return severity;
    }

    public String reason() {
        return reason;
    }

    public String mend() {
        return mend;
    }
}
