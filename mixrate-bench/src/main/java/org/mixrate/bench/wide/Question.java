package org.mixrate.bench.wide;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One command, and the call that gives the same answer. The call starts from text or files, so nothing is cached.
 *
 * @param flags those that follow the chain's
 */
record Question(String command, List<String> flags, Supplier<?> call) {
    static Question of(String command, Supplier<?> call, Object... flags) {
        return new Question(command, words(flags), call);
    }

    static List<String> words(Object... values) {
        return Stream.of(values).map(String::valueOf).toList();
    }
}
