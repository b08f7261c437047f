package org.mixrate.cli.output;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.FileName;
import org.mixrate.cli.svg.Legible;

/**
 * A file that is checked before the work starts, and then appears whole or not at all.
 *
 * @param path with every link followed, so that a link is written through and not replaced
 */
record OutputFile(Path path) {
    private static final int MOST_LINKS = 40;

    /** Refuses a name that cannot be written. Leaves nothing behind. */
    static OutputFile claim(String name) {
        Path path = parse(name);
        try {
            if (name.endsWith("/") || Files.isDirectory(path)) throw refusal(name, "is a folder; name a file in it");
            if (exists(path) && !Files.isRegularFile(path)) throw refusal(name, "is not an ordinary file; name one");
            if (Files.exists(path) && !Files.isWritable(path)) throw new AccessDeniedException(name);
            for (int links = 0; links < MOST_LINKS && Files.isSymbolicLink(path); links++) {
                path = path.resolveSibling(Files.readSymbolicLink(path));
            }
            Path folder = Objects.requireNonNull(path.getParent());
            if (!Files.isDirectory(folder)) throw refusal(name, "is in a folder that does not exist; make it first");
            probe(folder);
            return new OutputFile(folder.toRealPath().resolve(path.getFileName()));
        } catch (IOException failure) {
            throw refusal(name, failure);
        }
    }

    static Path parse(String name) {
        return FileName.read(name).toAbsolutePath();
    }

    /** Unlike {@link Files#exists}, this fails on a name that is too long, lies below a file, or loops through links. */
    static boolean exists(Path path) throws IOException {
        // Newer JDKs would only call such a name absent.
        for (Path above = path.getParent(); above != null; above = above.getParent()) {
            if (Files.isRegularFile(above)) throw new IOException("Not a directory");
        }
        try {
            Files.readAttributes(path, BasicFileAttributes.class);
            return true;
        } catch (NoSuchFileException absent) {
            return false;
        }
    }

    /** Permissions do not tell of a read-only or virtual file system; only a trial does. */
    static void probe(Path folder) throws IOException {
        Files.delete(Files.createFile(scratch(folder)));
    }

    static InputException refusal(String name, String fault) {
        return new InputException("'" + Legible.text(name) + "' " + fault);
    }

    static InputException refusal(String name, IOException failure) {
        return refusal(name, "cannot be written (" + reason(failure) + "); choose another place");
    }

    private static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) return "Permission denied";
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? "No file can be made there" : reason;
    }

    /** Not {@link Files#createTempFile}, whose file only its owner could read. */
    private static Path scratch(Path folder) {
        return folder.resolve(".mixrate-" + Long.toHexString(System.nanoTime()) + ".tmp");
    }

    String name() {
        return path.getFileName().toString();
    }

    boolean isPresent() {
        return Files.exists(path);
    }

    boolean isSameAs(OutputFile other) {
        return path.equals(other.path);
    }

    /** Writes a file's text. */
    @FunctionalInterface
    interface Content {
        void writeTo(Writer out) throws IOException;
    }

    void write(String text) throws IOException {
        writeAll(List.of(this), only -> out -> out.write(text));
    }

    /** None takes its place until all are on the disk, so that a full disk cannot leave parts of two runs. */
    static void writeAll(List<OutputFile> files, IntFunction<Content> contents) throws IOException {
        List<Path> scratches = new ArrayList<>();
        int at = 0;
        try {
            for (; at < files.size(); at++) {
                scratches.add(scratch(Objects.requireNonNull(files.get(at).path.getParent())));
                files.get(at).stage(scratches.get(at), contents.apply(at));
            }
            for (at = 0; at < files.size(); at++)
                Files.move(scratches.get(at), files.get(at).path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw new IOException(Legible.text(files.get(at).path.toString()) + ": " + reason(failure), failure);
        } finally {
            for (Path scratch : scratches) Files.deleteIfExists(scratch);
        }
    }

    private void stage(Path scratch, Content content) throws IOException {
        try (FileChannel file = FileChannel.open(scratch, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            PosixFileAttributeView old = Files.getFileAttributeView(path, PosixFileAttributeView.class);
            if (old != null && Files.exists(path)) {
                Files.setPosixFilePermissions(scratch, old.readAttributes().permissions());
            }
            Writer out = new BufferedWriter(
                    new OutputStreamWriter(Channels.newOutputStream(file), StandardCharsets.UTF_8), 1 << 16);
            content.writeTo(out);
            out.flush();
            file.force(false);
        }
    }
}
