package org.mixrate.lang.value;

/** An error in a program. The interpreter that catches it adds the place in the text. */
public final class StanError extends RuntimeException {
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
    private final String advice;

    public StanError(Severity severity, String reason, String advice) {
        super(reason, null, false, false);
        this.severity = severity;
        this.reason = reason;
        this.advice = advice;
    }

    public static StanError mistake(String reason, String advice) {
        return new StanError(Severity.MISTAKE, reason, advice);
    }

    public static StanError fault(String reason, String advice) {
        return new StanError(Severity.FAULT, reason, advice);
    }

    public static StanError rejection(String reason) {
        return new StanError(
                Severity.REJECTION,
                reason,
                "No value of the parameters can change that. Check the data and this line.");
    }

    public static StanError sizes(String what, Shape a, Shape b) {
        return fault(
                "the sizes do not match: " + what + " has " + a + " and " + b, "Check the sizes in the declarations.");
    }

    public Severity severity() {
        return severity;
    }

    public String reason() {
        return reason;
    }

    public String advice() {
        return advice;
    }
}
