package org.mixrate.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.args.Spelling;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.command.LineCommands;
import org.mixrate.cli.command.ThesisCommand;
import org.mixrate.cli.space.SampleCommand;

/** The table of commands. */
final class Commands {
    /** In the order of the help. */
    static final List<Command> ALL = all();

    private Commands() {}

    private static List<Command> all() {
        List<Command> all = new ArrayList<>(LineCommands.ALL);
        all.add(new SampleCommand());
        all.add(new ThesisCommand());
        return List.copyOf(all);
    }

    static Command named(String word) {
        List<String> names = new ArrayList<>();
        for (Command command : ALL) {
            if (command.name().equals(word)) return command;
            names.add(command.name());
        }
        String choice = "one of " + String.join(", ", names) + "; see mixrate --help";
        if (word.isEmpty() || word.startsWith("-")) throw new InputException("a command must come first, " + choice);
        Optional<String> meant = Spelling.nearest(word, names);
        throw new InputException("there is no command " + Shell.quote(word) + "; "
                + (meant.isPresent() ? "did you mean " + meant.get() + "?" : "choose " + choice));
    }
}
