package org.mixrate.lang.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.value.Containers;

class LibraryTest {
    @Test
    void everyFunctionParses() {
        for (String name : Library.names())
            assertThat(Library.find(name))
                    .isNotEmpty()
                    .allMatch(function -> function.name().equals(name));
    }

    /** Refusals send users there. */
    @Test
    void theDocsListEveryName() throws IOException {
        String docs = Files.readString(Path.of("../docs/stan.md")) + Files.readString(Path.of("../docs/language.md"));
        List<String> names = new ArrayList<>(Library.names());
        names.addAll(Containers.NAMES);
        names.addAll(Reductions.NAMES);
        names.addAll(Builtin.functionNames());
        names.addAll(Builtin.lawNames());
        names.replaceAll(name -> name.replaceFirst("_lp[dm]f$", ""));
        names.removeIf(name ->
                name.endsWith(Library.HIDDEN) || docs.contains("`" + name + "`") || docs.contains("`" + name + "("));
        assertThat(names).isEmpty();
    }
}
