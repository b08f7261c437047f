package org.mixrate.cli.server;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.DoubleBuffer;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The messages of JSON-RPC 2.0 that the server sends, one to a line. Safe to share. */
final class Connection {
    /** Stands for the replies that cannot come once the input has ended. */
    private static final Message NO_REPLY = new Message(new Json("the reply", null), DoubleBuffer.allocate(0));

    private final OutputStream out;
    private final Runnable onReaderLeft;
    private final BlockingQueue<Message> replies = new LinkedBlockingQueue<>();
    private final Object calling = new Object();
    private long calls;

    Connection(OutputStream out, Runnable onReaderLeft) {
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

    /** Asks the client, and waits for its result. */
    Message call(String method, Object params, double[] attached) {
        synchronized (calling) {
            String id = "call-" + ++calls;
            byte[] bytes = Packed.bytes(attached);
            send(
                    Map.of(
                            "jsonrpc",
                            "2.0",
                            "id",
                            id,
                            "method",
                            method,
                            "params",
                            params,
                            Message.ATTACHED,
                            bytes.length),
                    bytes);
            Message reply = nextReply();
            while (!reply.json().isAbsent() && !id.equals(reply.json().get("id").value())) reply = nextReply();
            if (reply.json().isAbsent()) {
                endReplies();
                throw new Fault(Fault.FUNCTION_FAILED, "the input ended before the function's reply");
            }
            if (!reply.json().has("error")) return reply;
            throw new Fault(
                    Fault.FUNCTION_FAILED,
                    reply.json().get("error").get("message").word());
        }
    }

    private Message nextReply() {
        try {
            return replies.take();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            return NO_REPLY;
        }
    }

    void deliver(Message reply) {
        replies.add(reply);
    }

    void endReplies() {
        replies.add(NO_REPLY);
    }

    private void send(Object message) {
        send(message, new byte[0]);
    }

    /** The message is made first, so that a failure cannot leave half a line. */
    private void send(Object message, byte[] attached) {
        byte[] line = Json.bytes(message);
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
