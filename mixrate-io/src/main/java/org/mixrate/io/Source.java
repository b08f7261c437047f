package org.mixrate.io;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;

/** A file that can be read more than once. A name that ends in .gz is unpacked. */
final class Source {
    /** A pipe cannot be opened twice, so it is held in memory. */
    private static final int MOST_PIPED_BYTES = 1 << 30;

    private static final int BUFFER = 1 << 16;

    private final Path path;
    private final byte @Nullable [] piped;

    private Source(Path path) throws IOException {
        this.path = path;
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
        String cause;
        try {
            return reading.from(new Source(path));
        } catch (InputException refusal) {
            cause = refusal.getMessage();
        } catch (NoSuchFileException missing) {
            cause = "there is no such file";
        } catch (AccessDeniedException denied) {
            cause = "there is no permission to read it";
        } catch (CharacterCodingException garbled) {
            cause = "it is not UTF-8 text; save it with that encoding, in a spreadsheet as \"CSV UTF-8\"";
        } catch (IOException failure) {
            cause = "it cannot be read: " + failure.getMessage();
        }
        throw new InputException(path + ": " + cause);
    }

    InputStream bytes() throws IOException {
        InputStream in = piped == null ? Files.newInputStream(path) : new ByteArrayInputStream(piped);
        return new BufferedInputStream(
                path.toString().toLowerCase(Locale.ROOT).endsWith(".gz") ? new GZIPInputStream(in, BUFFER) : in,
                BUFFER);
    }

    /** UTF-8, unless a byte-order mark says otherwise. */
    BufferedReader text() throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes())
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : StandardCharsets.UTF_8;
        return new BufferedReader(new InputStreamReader(in, charset.newDecoder()), BUFFER);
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
        T from(Source source) throws IOException;
    }
}
