package org.mixrate.cli.server;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.output.Answer;

/** What the server needs of the command line. */
public interface Backend {
    List<Command> commands();

    /** Refuses a name that no command has. */
    Command named(String name);

    List<Flag> flags(Command command);

    /** The words start with the command's name. */
    Arguments parse(Command command, List<String> words);

    /** Runs a command and writes its files. Each line of {@code progress} is flushed by itself. */
    Answer answer(
            Command command, Arguments arguments, List<String> words, PrintWriter progress, BooleanSupplier stopped)
            throws IOException;
}
