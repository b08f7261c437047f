package org.mixrate.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Graph;

/** Texts saved as files in a folder. */
record Saved(Path folder) {
    Path file(String text) {
        return file("input.txt", text.getBytes(StandardCharsets.UTF_8));
    }

    Path file(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Each edge as "from>to:length", in order. */
    static List<String> edges(Graph graph) {
        FiniteChain chain = graph.lazyWalk(0.5);
        return IntStream.range(0, chain.edges().size())
                .mapToObj(edge -> {
                    int x = chain.edges().first(edge);
                    int y = chain.edges().second(edge);
                    return chain.states().get(x) + ">" + chain.states().get(y) + ":"
                            + chain.metric().links().at(x, y);
                })
                .toList();
    }

    static List<String> notes(Graph graph) {
        return graph.lazyWalk(0.5).notes();
    }
}
