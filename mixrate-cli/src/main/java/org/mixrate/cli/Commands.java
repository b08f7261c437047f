package org.mixrate.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.args.Suggestions;
import org.mixrate.cli.check.CheckCommand;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.thesis.ThesisCommand;
import org.mixrate.cli.verify.VerifyCommand;

/** The table of commands. */
final class Commands {
    /** In the order of the help. */
    static final List<Command> ALL = all();

    private Commands() {}

    private static List<Command> all() {
        List<Command> all = new ArrayList<>();
        all.add(new CheckCommand());
        for (Question question : Question.values()) all.add(new ChainCommand(question));
        all.add(new VerifyCommand());
        all.add(new ThesisCommand());
        return List.copyOf(all);
    }

    /** All that a command takes. */
    static List<Flag> flags(Command command) {
        List<Flag> flags = ViewFlags.after(command.flags());
        if (!command.hasPictures()) flags.removeAll(ViewFlags.PICTURES);
        return flags;
    }

    /** Why a command lacks a flag: by its own account, or because the flag is for other commands. */
    static Optional<String> objection(Command command, String flag) {
        List<String> owners = ALL.stream()
                .filter(other ->
                        other.flags().stream().anyMatch(own -> own.name().equals(flag)))
                .map(Command::name)
                .toList();
        if (owners.isEmpty()) return Optional.empty();
        return command.objection(flag)
                .or(() -> Optional.of(command.name() + " has no flag " + flag + ", which is for "
                        + String.join(", ", owners) + "; leave it out"));
    }

    static Command named(String word) {
        List<String> names = new ArrayList<>();
        for (Command command : ALL) {
            if (command.name().equals(word)) return command;
            names.add(command.name());
        }
        String choice = "one of " + String.join(", ", names) + "; see mixrate --help";
        if (word.isEmpty() || word.startsWith("-")) throw new InputException("a command must come first, " + choice);
        Optional<String> meant = Suggestions.nearest(word, names);
        throw new InputException("there is no command " + Shell.quote(word) + "; "
                + (meant.isPresent() ? "did you mean " + meant.get() + "?" : "choose " + choice));
    }
}
