package org.mixrate.bench.wide;

import java.util.List;
import java.util.stream.Stream;

/** A chain as the command line names it, and every question that has a meaning for it. */
record Workload(String name, List<String> flags, List<Question> questions) {
    String[] commandLine(String launcher, Question question) {
        return Stream.of(List.of(launcher, question.command()), flags, question.flags())
                .flatMap(List::stream)
                .toArray(String[]::new);
    }
}
