package org.mixrate.io;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;

/** A file that can be read more than once. A name that ends in .gz is unpacked. */
final class InputFile {
    /** A pipe cannot be opened twice, so it is held in memory. */
    private static final int MOST_PIPED_BYTES = 1 << 30;

    /** A packed file may unpack to so many bytes, or to so many times its size if that is more. */
    private static final long MOST_UNPACKED_BYTES = 1L << 30;

    private static final int MOST_UNPACKED_RATIO = 100;

    static final int BUFFER = 1 << 16;

    private final Path path;
    private final byte @Nullable [] piped;

    private InputFile(Path path, byte @Nullable [] content) throws IOException {
        this.path = path;
        if (content != null) {
            piped = content;
            return;
        }
        if (Files.isDirectory(path)) throw new InputException("it is a folder, not a file");
        if (Files.isRegularFile(path)) {
            piped = null;
            return;
        }
        try (InputStream in = Files.newInputStream(path)) {
            piped = in.readNBytes(MOST_PIPED_BYTES);
        }
        if (piped.length == MOST_PIPED_BYTES)
            throw new InputException("a pipe may carry at most 1 GB; save it as a file");
    }

    /** Runs a reader, and puts the file's name before any refusal. */
    static <T> T read(Path path, Reading<T> reading) {
        return read(path, null, reading);
    }

    /** The same for a text that is in memory. */
    static <T> T read(String name, String text, Reading<T> reading) {
        return read(Path.of(name), text.getBytes(StandardCharsets.UTF_8), reading);
    }

    private static <T> T read(Path path, byte @Nullable [] content, Reading<T> reading) {
        String cause;
        try {
            return reading.from(new InputFile(path, content));
        } catch (InputException refusal) {
            cause = refusal.getMessage();
        } catch (CharacterCodingException garbled) {
            cause = "it is not UTF-8 text; save it with that encoding, in a spreadsheet as \"CSV UTF-8\"";
        } catch (OutOfMemoryError full) {
            throw InputException.outOfMemory(path.toString());
        } catch (IOException failure) {
            throw InputException.unreadable(path, failure);
        }
        throw new InputException(path + ": " + cause);
    }

    InputStream bytes() throws IOException {
        InputStream in = piped == null ? Files.newInputStream(path) : new ByteArrayInputStream(piped);
        return new BufferedInputStream(
                path.toString().toLowerCase(Locale.ROOT).endsWith(".gz") ? unpacked(in) : in, BUFFER);
    }

    private InputStream unpacked(InputStream packed) throws IOException {
        long size = piped == null ? Files.size(path) : piped.length;
        return BoundedInputStream.builder()
                .setInputStream(new GZIPInputStream(packed, BUFFER))
                .setMaxCount(Math.max(MOST_UNPACKED_BYTES, MOST_UNPACKED_RATIO * size))
                .setOnMaxCount((most, count) -> {
                    throw new IOException("it unpacks to over 1 GB and over " + MOST_UNPACKED_RATIO
                            + " times its size; unpack it first");
                })
                .get();
    }

    /** UTF-8, unless a byte-order mark says otherwise. */
    Reader text() throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes())
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : StandardCharsets.UTF_8;
        return new InputStreamReader(in, charset.newDecoder());
    }

    /** The first bytes as letters, less those of a byte-order mark or a wide encoding. It is enough to tell formats apart. */
    String opening() throws IOException {
        try (InputStream in = bytes()) {
            StringBuilder plain = new StringBuilder();
            for (byte letter : in.readNBytes(4096)) {
                if (letter > 0) plain.append((char) letter);
            }
            return plain.toString().strip();
        }
    }

    @FunctionalInterface
    interface Reading<T> {
        T from(InputFile source) throws IOException;
    }
}
