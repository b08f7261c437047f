package org.mixrate.cli.server;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The messages of JSON-RPC 2.0 that the server sends, one to a line. Safe to share. */
final class Connection {
    private final Inbox inbox;
    private final OutputStream out;
    private final Runnable onReaderLeft;
    private final Object calling = new Object();
    private long calls;

    Connection(Inbox inbox, OutputStream out, Runnable onReaderLeft) {
        this.inbox = inbox;
        this.out = new BufferedOutputStream(out, 1 << 18);
        this.onReaderLeft = onReaderLeft;
    }

    void answer(Json id, Object result) {
        send(Map.of("jsonrpc", "2.0", "id", id, "result", result));
    }

    void refuse(Json id, Fault fault) {
        Object error = Map.of("code", fault.code, "message", String.valueOf(fault.getMessage()));
        send(Map.of("jsonrpc", "2.0", "id", id, "error", error));
    }

    void tell(String method, Object params) {
        send(Map.of("jsonrpc", "2.0", "method", method, "params", params));
    }

    /** Asks the client to evaluate a function, and waits for its result. The parameters come as JSON, to be reused. */
    Message evaluate(String params, byte[] attached) {
        synchronized (calling) {
            String id = "call-" + ++calls;
            String line = "{\"jsonrpc\":\"2.0\",\"id\":\"" + id + "\",\"method\":\"evaluate\",\"params\":" + params
                    + ",\"" + Message.ATTACHED + "\":" + attached.length + "}";
            Message reply = inbox.reply(id, () -> send(line.getBytes(StandardCharsets.UTF_8), attached))
                    .orElseThrow(() -> new Fault(Fault.FUNCTION_FAILED, "the input ended before the function's reply"));
            if (!reply.json().has("error")) return reply;
            throw new Fault(
                    Fault.FUNCTION_FAILED,
                    reply.json().get("error").get("message").word());
        }
    }

    /** The message is made first, so that a failure cannot leave half a line. */
    private void send(Object message) {
        send(Json.bytes(message), new byte[0]);
    }

    private void send(byte[] line, byte[] attached) {
        synchronized (out) {
            try {
                out.write(line);
                out.write('\n');
                out.write(attached);
                out.flush();
            } catch (IOException closed) {
                onReaderLeft.run();
            }
        }
    }
}
