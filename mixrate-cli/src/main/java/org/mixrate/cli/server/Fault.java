package org.mixrate.cli.server;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.mixrate.chain.InputException;

/** The error that ends a request. It is no {@link InputException}, so that no analysis takes it for a finding. */
final class Fault extends RuntimeException {
    static final int NOT_JSON = -32700;
    static final int NOT_A_REQUEST = -32600;
    static final int NO_SUCH_METHOD = -32601;
    static final int MALFORMED = -32602;
    static final int DEFECT = -32603;

    /** What the command line refuses with the status 2. */
    static final int BAD_INPUT = 1;

    static final int FUNCTION_FAILED = 2;
    static final int NOT_WRITTEN = 3;
    static final int INTERRUPTED = 4;

    private static final long serialVersionUID = 1L;

    final int code;

    Fault(int code, String message) {
        super(message);
        this.code = code;
    }

    static Fault of(Throwable failure) {
        if (failure instanceof Fault fault) return fault;
        if (failure instanceof OutOfMemoryError) return of(InputException.outOfMemory("this chain"));
        if (failure instanceof UncheckedIOException wrapped) return of(Objects.requireNonNull(wrapped.getCause()));
        if (failure instanceof InputException) return new Fault(BAD_INPUT, String.valueOf(failure.getMessage()));
        if (failure instanceof IOException)
            return new Fault(NOT_WRITTEN, "cannot write the output: " + failure.getMessage());
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return new Fault(
                DEFECT,
                "this is a defect in mixrate, not in your input. Please report it, with your call and this trace.\n"
                        + trace);
    }
}
