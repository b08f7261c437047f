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
                The exit status is 0 for any answer, 2 for bad input, 130 after Ctrl-C and 1 for a defect in mixrate.
                """;
    }

    static String on(String command) {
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
        try (InputStream version = Objects.requireNonNull(Help.class.getResourceAsStream("version.txt"))) {
            return new String(version.readAllBytes(), StandardCharsets.UTF_8).strip();
        }
    }

    private static String example(Command command, String arguments) {
        return "  mixrate " + command.name() + " " + arguments + "\n";
    }
}
