package org.mixrate.cli;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainKind;
import org.mixrate.cli.command.Command;
import org.mixrate.cli.finite.FiniteKind;
import org.mixrate.cli.space.SpaceKind;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** The table of the kinds of chain besides those on the line, for which each command answers itself. */
final class Kinds {
    private static final List<ChainKind> ALL = List.of(new FiniteKind(), new SpaceKind());

    private Kinds() {}

    /** All that a command takes. */
    static List<Flag> flags(Command command) {
        List<Flag> flags = new ArrayList<>(command.flags());
        for (ChainKind kind : ALL) flags.addAll(kind.flags(command.name()));
        return ViewFlags.after(flags);
    }

    static List<List<String>> examples(Command command) {
        List<List<String>> examples = new ArrayList<>(command.examples());
        for (ChainKind kind : ALL) examples.addAll(kind.examples(command.name()));
        return examples;
    }

    static Report run(Command command, Arguments arguments, Progress progress) {
        for (ChainKind kind : ALL) {
            if (kind.isNamedIn(arguments))
                return kind.run(command.name(), arguments.without(ViewFlags.after(List.of())), progress);
        }
        return command.run(arguments, progress);
    }
}
