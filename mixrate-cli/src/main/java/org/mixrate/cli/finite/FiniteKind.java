package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.ChainKind;
import org.mixrate.cli.view.Report;
import org.mixrate.numerics.Progress;

/** Graphs and transition matrices. */
public final class FiniteKind implements ChainKind {
    static final Flag NODES =
            Flag.toggle("--nodes", "For a graph or a matrix: make the main table the mean κ at each state.");

    private static final String KARATE = "examples/karate.txt";
    private static final String WEATHER = "examples/weather.csv";

    @Override
    public List<Flag> flags(String command) {
        List<Flag> flags = new ArrayList<>(examples(command).isEmpty() ? List.of() : FiniteFlags.ALL);
        if (command.equals("curvature")) flags.add(NODES);
        return flags;
    }

    @Override
    public List<List<String>> examples(String command) {
        return switch (command) {
            case "curvature" ->
                List.of(List.of("--graph", KARATE, "--csv"), List.of("--graph", KARATE, "--pair", "0,33"));
            case "rate" -> List.of(List.of("--graph", KARATE), List.of("--matrix", WEATHER));
            case "profile" -> List.of(List.of("--graph", KARATE, "--at", "0,33"));
            case "burnin" -> List.of(List.of("--matrix", WEATHER, "--start", "rain", "--tolerance", "0.01"));
            case "runlength" -> List.of(List.of("--matrix", WEATHER, "--of", "rain", "--error", "0.01"));
            case "inspect" -> List.of(List.of("--matrix", WEATHER));
            default -> List.of();
        };
    }

    @Override
    public boolean isNamedIn(Arguments arguments) {
        for (Flag flag : FiniteFlags.ALL) {
            if (arguments.has(flag)) return true;
        }
        return arguments.has(NODES);
    }

    @Override
    public Report run(String command, Arguments arguments, Progress progress) {
        try {
            return FiniteAnswers.to(command, arguments, progress);
        } catch (OutOfMemoryError full) {
            throw new InputException(FiniteFlags.source(arguments).name() + ": this chain needs more than the "
                    + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MB that Java was given; give it more, as in MIXRATE_JAVA_OPTS=-Xmx8g");
        }
    }
}
