package org.mixrate.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.mixrate.cli.args.Parser;
import org.mixrate.cli.command.Command;

/** The texts of --help and --version. */
final class Help {
    private static final int NAME_WIDTH = 12;

    /** Kept once it is read, since a server names it in every answer. */
    private static volatile String version = "";

    private Help() {}

    static String overview() {
        StringBuilder text = new StringBuilder("""
                mixrate tells how fast an MCMC sampler converges, in 1-Wasserstein distance.

                Usage: mixrate COMMAND FLAGS

                Commands:
                """);
        for (Command command : Commands.ALL) {
            text.append("  " + command.name()
                    + " ".repeat(NAME_WIDTH - command.name().length()) + command.summary() + "\n");
        }
        text.append("\nExamples:\n");
        for (Command command : Commands.ALL)
            text.append(example(command, command.examples().get(0)));
        return text + """

                mixrate COMMAND --help lists a command's flags, and mixrate --version prints the version.
                mixrate completion SHELL prints a script that completes commands and flags at the Tab key.
                mixrate serve takes commands as JSON-RPC, as the packages for Python and R send them.
                The exit status is 0 for any answer, 2 for bad input, 130 after Ctrl-C and 1 for a defect in mixrate.
                """;
    }

    static String on(String command) {
        if (command.equals(Serving.COMMAND)) return Serving.HELP;
        return command.equals(Completions.COMMAND) ? Completions.help() : of(Commands.named(command));
    }

    private static String of(Command command) {
        StringBuilder text = new StringBuilder(command.summary());
        text.append("\n\nUsage: mixrate ").append(command.name()).append(" FLAGS\n\nFlags:\n");
        text.append(new Parser(command.name(), Commands.flags(command)).optionList());
        text.append("\nExamples:\n");
        for (String arguments : command.examples()) text.append(example(command, arguments));
        return text.toString();
    }

    static String version() throws IOException {
        if (!version.isEmpty()) return version;
        try (InputStream text = Objects.requireNonNull(Help.class.getResourceAsStream("version.txt"))) {
            version = new String(text.readAllBytes(), StandardCharsets.UTF_8).strip();
        }
        return version;
    }

    private static String example(Command command, String arguments) {
        return "  mixrate " + command.name() + " " + arguments + "\n";
    }
}
