package org.mixrate.cli.server;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * A line of JSON, and the doubles that follow it as raw bytes. Batches travel so, because coding them as text would cost
 * a tenth of the time of a typical gradient.
 */
record Message(Json json, DoubleBuffer attached) {
    /** The key under which a line counts the bytes that follow it. */
    static final String ATTACHED = "attached";

    private static final int MOST_ATTACHED = 1 << 30;
    private static final int CHUNK = 512;
    private static final int LONG_CHUNK = 1 << 16;

    boolean isReply() {
        return json.has("result") || json.has("error");
    }

    /** The next message; empty at the end of the input. */
    static Optional<Message> read(BufferedInputStream in) throws IOException {
        Optional<String> line = line(in);
        while (line.isPresent() && line.get().isBlank()) line = line(in);
        if (line.isEmpty()) return Optional.empty();
        Json json = Json.parse(line.get());
        int count = json.has(ATTACHED) ? (int) json.get(ATTACHED).number(0) : 0;
        if (count < 0 || count > MOST_ATTACHED) throw json.get(ATTACHED).malformed("a number of bytes");
        byte[] raw = new byte[count];
        ByteBuffer bytes = ByteBuffer.wrap(raw, 0, in.readNBytes(raw, 0, count)).order(ByteOrder.LITTLE_ENDIAN);
        return Optional.of(new Message(json, bytes.asDoubleBuffer()));
    }

    /** A reader would take the bytes after the line for text. */
    private static Optional<String> line(BufferedInputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        byte[] chunk = new byte[CHUNK];
        while (true) {
            in.mark(chunk.length);
            int count = in.read(chunk);
            if (count < 0)
                return line.size() == 0 ? Optional.empty() : Optional.of(line.toString(StandardCharsets.UTF_8));
            int end = 0;
            while (end < count && chunk[end] != '\n') end++;
            line.write(chunk, 0, end);
            if (end == count) {
                if (chunk.length == CHUNK) chunk = new byte[LONG_CHUNK];
                continue;
            }
            in.reset();
            in.skipNBytes(end + 1L);
            return Optional.of(line.toString(StandardCharsets.UTF_8));
        }
    }
}
