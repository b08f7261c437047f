package org.mixrate.cli.command;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.Posterior;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.output.OutputFlags;
import org.mixrate.cli.svg.Legible;
import org.mixrate.result.Sample;

/** The flags that say how many draws to make, and which of their values to show. */
public final class SampleFlags {
    static final Flag DRAWS = Flag.single(
            "--draws", "N", "20000", "How many draws to make, in all the chains together. By default 4000.");
    static final Flag SHOW = Flag.repeated(
            "--show",
            "NAMES",
            "mu,tau",
            "The values to list and draw, such as 'tau,theta[1]', or theta for all its elements."
                    + " By default scalars come first, and those of least effective size.");

    private static final int USUAL_DRAWS = 4000;

    /** A comma that is not among an element's indices. */
    private static final String BETWEEN_NAMES = ",(?![^\\[]*])";

    private SampleFlags() {}

    /** The number of draws as it was given, if the command makes any. */
    public static OptionalInt asked(Arguments arguments, Command command) {
        return command.flags().contains(DRAWS) ? OptionalInt.of(asked(arguments)) : OptionalInt.empty();
    }

    private static int asked(Arguments arguments) {
        return (int) NumberFlags.within(Limit.DRAWS, arguments, DRAWS).orElse(USUAL_DRAWS);
    }

    /** Refuses more than fit in memory, with so many outputs in each. Stan's tools read only chains of equal length. */
    public static int draws(Arguments arguments, int outputs) {
        int draws = arguments.has(OutputFlags.DRAWS) ? Sample.evenCount(asked(arguments)) : asked(arguments);
        return DRAWS.blaming(() -> {
            Posterior.checkDraws(draws, outputs);
            return draws;
        });
    }

    /** The places among the outputs of those that were named, in the order given. Refuses a name that is none. */
    public static List<Integer> shown(Arguments arguments, List<String> outputs) {
        return arguments.all(SHOW, names -> places(names, outputs)).stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    private static List<Integer> places(String names, List<String> outputs) {
        return Stream.of(names.split(BETWEEN_NAMES, -1))
                .flatMap(name -> placesOf(name.strip(), outputs).stream())
                .toList();
    }

    private static List<Integer> placesOf(String name, List<String> outputs) {
        String bare = name.replace(" ", "");
        List<Integer> places = IntStream.range(0, outputs.size())
                .boxed()
                .filter(k -> outputs.get(k).replace(" ", "").equals(bare)
                        || variable(outputs.get(k)).equals(bare))
                .toList();
        if (!places.isEmpty()) return places;
        List<String> elements = outputs.stream()
                .filter(output -> variable(output).equals(variable(bare)))
                .toList();
        List<String> choices = elements.isEmpty()
                ? outputs.stream().map(SampleFlags::variable).distinct().toList()
                : elements;
        throw new InputException("the draws have no '" + Legible.text(name) + "'; choose from " + Names.list(choices));
    }

    private static String variable(String output) {
        return output.split("\\[", 2)[0];
    }
}
