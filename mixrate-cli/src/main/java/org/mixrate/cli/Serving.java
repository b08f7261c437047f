package org.mixrate.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.args.Parser;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.output.Answer;
import org.mixrate.cli.server.Backend;
import org.mixrate.cli.server.Server;

/** {@code mixrate serve}, which gives a {@link Server} the commands of the command line. */
final class Serving implements Backend {
    static final String COMMAND = "serve";
    static final String SUMMARY = "Take commands as JSON-RPC on standard input, and answer on standard output.";
    static final String HELP = SUMMARY + "\n\nUsage: mixrate " + COMMAND
            + "\n\nEach message is one line. docs/protocol.md lists the methods.\n";

    /** Making one takes longer than all else that a request adds to its work. */
    private final Map<String, Parser> parsers = new HashMap<>();

    private Serving() {}

    /** Serves until the input ends or the reader leaves, and gives the exit status. */
    static int run(InputStream in, OutputStream out) {
        return switch (new Server(new Serving(), in, out).run()) {
            case INPUT_ENDED -> Main.ANSWERED;
            case READER_LEFT -> Main.BROKEN_PIPE;
            case INTERRUPTED -> Main.INTERRUPTED;
            case FAILED -> Main.FAILED;
        };
    }

    @Override
    public List<Command> commands() {
        return Commands.ALL;
    }

    @Override
    public Command named(String name) {
        return Commands.named(name);
    }

    @Override
    public List<Flag> flags(Command command) {
        return Commands.flags(command).stream()
                .filter(flag -> !ViewFlags.PRINTING.contains(flag))
                .toList();
    }

    @Override
    public Arguments parse(Command command, List<String> words) {
        Arguments arguments =
                Main.parse(parsers.computeIfAbsent(command.name(), name -> Main.parser(command)), command, words);
        for (Flag flag : ViewFlags.PRINTING)
            arguments.refuse(
                    flag, "has no bearing here, as every answer holds its figures, table and text; leave it out");
        return arguments;
    }

    @Override
    public Answer answer(
            Command command, Arguments arguments, List<String> words, PrintWriter progress, BooleanSupplier stopped)
            throws IOException {
        try (Ticker ticker = Ticker.startForClient(progress).stoppedWhen(stopped)) {
            return Main.answer(command, arguments, words, ticker);
        }
    }
}
