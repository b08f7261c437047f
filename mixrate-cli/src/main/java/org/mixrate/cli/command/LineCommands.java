package org.mixrate.cli.command;

import java.util.List;

/** The commands that the line's methods answer. */
public final class LineCommands {
    /** In the order of the help. */
    public static final List<LineCommand> ALL = List.of(
            new RateCommand(),
            new ProfileCommand(),
            new CurvatureCommand(),
            new BurninCommand(),
            new RunLengthCommand(),
            new TuneCommand(),
            new CompareCommand(),
            new InspectCommand());

    private LineCommands() {}

    public static LineCommand named(String name) {
        return ALL.stream()
                .filter(command -> command.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
