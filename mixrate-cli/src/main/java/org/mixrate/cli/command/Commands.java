package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.args.Spelling;

/** The table of commands. */
public final class Commands {
    /** In the order of the help. */
    public static final List<Command> ALL = List.of(
            new RateCommand(),
            new ProfileCommand(),
            new CurvatureCommand(),
            new BurninCommand(),
            new RunLengthCommand(),
            new TuneCommand(),
            new CompareCommand(),
            new InspectCommand(),
            new ThesisCommand());

    private Commands() {}

    public static Command named(String word) {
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
