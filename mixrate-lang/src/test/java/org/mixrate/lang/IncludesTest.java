package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;

class IncludesTest {

    @TempDir
    Path root;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.createDirectories(root.resolve("model/parts"));
        Files.createDirectories(root.resolve("model-other"));
        Files.writeString(root.resolve("model/parts/outer.stan"), "#include inner.stan\ntarget += x; // no line end");
        Files.writeString(root.resolve("model/parts/inner.stan"), "target += 2 * x;");
        Files.writeString(root.resolve("model/parts/broken.stan"), "\n\ntarget += y;");
        Files.writeString(root.resolve("model/parts/loop.stan"), "#include parts/../parts/loop.stan");
        Files.writeString(root.resolve("model/parts/many.stan"), "#include inner.stan\n".repeat(600));
        Files.writeString(root.resolve("model-other/far.stan"), "target += 5 * x;");
    }

    private Model read(String lines, Path... folders) throws IOException {
        Path program =
                Files.writeString(root.resolve("model/m.stan"), "parameters { real x; }\nmodel {\n" + lines + "\n}");
        return Stan.model(program, Optional.empty(), List.of(folders));
    }

    private static double slope(Model model) {
        return Batch.at(model, 0).gradient()[0][0];
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "parts/outer.stan",
                "\"parts/outer.stan\" // a comment",
                "<parts/outer.stan>",
                "/parts/outer.stan"
            })
    void aFileInTheFolderIsRead(String name) throws IOException {
        assertThat(slope(read("// #include none\n/* #include none */ print(\"#include none\");\n#include " + name)))
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"far.stan", "../model-other/far.stan", "link.stan", "linked/far.stan"})
    void aFileOutsideNeedsItsFolderNamed(String name) throws IOException {
        Path other = root.resolve("model-other");
        Files.createSymbolicLink(root.resolve("model/link.stan"), other.resolve("far.stan"));
        Files.createSymbolicLink(root.resolve("model/linked"), other);
        assertThatThrownBy(() -> read("#include " + name))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--include");
        assertThat(slope(read("#include " + name, other))).isEqualTo(5);
    }

    @Test
    void anAbsolutePathLeadsNowhereElse() {
        assertThatThrownBy(() -> read("#include \"" + root.resolve("model-other/far.stan") + "\""))
                .hasMessageContaining("there is no file");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            parts/broken.stan                 @ broken.stan: unknown name 'y' (line 3, column 11)
            parts/outer.stan\\ntarget += z;   @ m.stan: unknown name 'z' (line 4, column 11)
            parts/loop.stan                   @ includes itself
            parts/many.stan                   @ too many
            parts                             @ there is no file
            """)
    void refusalsNameTheFileAndItsLine(String text, String words) {
        assertThatThrownBy(() -> read("#include " + text.replace("\\n", "\n")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
    }
}
