package org.mixrate.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.mixrate.chain.InputException;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.completion.Dialect;
import org.mixrate.cli.completion.Verb;

/** {@code mixrate completion SHELL}, from the same tables that the parser and the help read. */
final class Completions {
    static final String COMMAND = "completion";

    private static final String SUMMARY = "Print a script that completes commands and flags at the Tab key.";
    private static final List<String> SHELLS =
            Stream.of(Dialect.values()).map(Dialect::toString).toList();

    private Completions() {}

    static String help() {
        return SUMMARY + "\n\nUsage: mixrate " + COMMAND + " " + String.join("|", SHELLS) + """


                Add one of these lines to the shell's start-up file:
                  eval "$(mixrate completion bash)"
                  eval "$(mixrate completion zsh)"
                  mixrate completion fish | source
                  mixrate completion powershell | Out-String | Invoke-Expression
                """;
    }

    static String script(List<String> words) throws IOException {
        for (Dialect dialect : Dialect.values()) {
            if (words.equals(List.of(dialect.toString()))) return dialect.script(verbs());
        }
        throw new InputException(COMMAND + " takes the name of one shell: " + String.join(", ", SHELLS));
    }

    private static List<Verb> verbs() {
        List<Verb> verbs = new ArrayList<>();
        for (Command command : Commands.ALL) {
            verbs.add(new Verb(command.name(), command.summary(), Commands.flags(command), List.of()));
        }
        verbs.add(new Verb(COMMAND, SUMMARY, List.of(), SHELLS));
        verbs.add(new Verb(Serving.COMMAND, Serving.SUMMARY, List.of(), List.of()));
        List<String> names = verbs.stream().map(Verb::name).toList();
        verbs.add(new Verb("help", "Print a command's flags and examples.", List.of(), names));
        return verbs;
    }
}
