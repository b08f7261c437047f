package org.mixrate.lang;

import java.io.IOException;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.chain.InputException;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.syntax.Source;

/** Reads the files of programs and data. */
final class StanFiles {
    /** Any program that is short enough fits in this. */
    private static final int MOST_PROGRAM_BYTES = 1 << 20;

    private static final int MOST_DATA_BYTES = 1 << 28;

    private StanFiles() {}

    /** A program with the files that it includes, from its own folder or from these. */
    static Source source(Path file, List<Path> folders) {
        return new Includes(file, folders).expand(source(file, FileKind::faultAsProgram));
    }

    /** A part of a program, which need not look like a whole one. */
    static Source fragment(Path file) {
        return source(file, kind -> Optional.empty());
    }

    private static Source source(Path file, Function<FileKind, Optional<String>> faultOf) {
        String text = new String(read(file, MOST_PROGRAM_BYTES, faultOf), StandardCharsets.UTF_8);
        if (text.indexOf(0) >= 0) throw new InputException(file + " is not UTF-8 text; save it as UTF-8");
        return new Source(text.startsWith("\uFEFF") ? text.substring(1) : text, file.toString());
    }

    static DataFile data(Path file) {
        try {
            return DataFile.read(file.toString(), read(file, MOST_DATA_BYTES, FileKind::faultAsData));
        } catch (OutOfMemoryError full) {
            throw InputException.outOfMemory(file.toString());
        }
    }

    static DataFile data(String json) {
        return DataFile.read("the data", json.getBytes(StandardCharsets.UTF_8));
    }

    private static byte[] read(Path file, int most, Function<FileKind, Optional<String>> faultOf) {
        try (PushbackInputStream in = new PushbackInputStream(Files.newInputStream(file), FileKind.OPENING)) {
            // The kind comes before the size, since draws and compiled programs are too large as well.
            byte[] opening = in.readNBytes(FileKind.OPENING);
            Optional<String> fault = FileKind.of(file, opening).flatMap(faultOf);
            if (fault.isPresent()) throw new InputException(file + " " + fault.get());
            in.unread(opening);
            byte[] bytes = Files.size(file) > most ? null : in.readNBytes(most + 1);
            if (bytes != null && bytes.length <= most) return bytes;
            throw new InputException(file + " is too large; the limit is " + (most >> 20) + " MB");
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }
}
