package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.Weights;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.FileName;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.cli.command.Question;
import org.mixrate.cli.command.RunFlags;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.cli.view.CsvView;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Value;
import org.mixrate.io.GraphFile;
import org.mixrate.io.MatrixFile;
import org.mixrate.io.SquareMatrix;
import org.mixrate.lang.Formula;
import org.mixrate.reason.AnalysisReason;

/** The flags that name a finite chain. */
final class FiniteFlags {
    static final Flag GRAPH = Flag.single(
            "--graph",
            "FILE",
            "edges.txt",
            "In place of a target and a sampler: the lazy walk on an edge list, GraphML, GML or Matrix Market file.");
    static final Flag MATRIX = Flag.single(
            "--matrix",
            "FILE",
            "p.csv",
            "In place of a target and a sampler: a transition matrix, whose rows sum to 1.");
    private static final Flag METRIC = Flag.single(
            "--metric",
            "FILE",
            "d.csv",
            "The distances between a matrix's states. By default, hops along its possible moves.");
    private static final Flag IDLENESS =
            Flag.single("--idleness", "P", "0.5", "The probability that a graph's walk stays put. By default 0.5.");
    private static final Flag WEIGHTS = Flag.single(
                    "--weights",
                    "MEANING",
                    "length",
                    "What a graph's weights are: length (in the metric), affinity (for the walk) or ignore.")
            .offering(Weights.values());
    static final Flag DIRECTED = Flag.toggle("--directed", "A graph's walk follows its arrows. Its metric does not.");
    private static final Flag HEADER =
            Flag.toggle("--header", "An edge list's first row is a header. By default, if it has usual column names.");
    private static final Flag NO_HEADER = Flag.toggle("--no-header", "An edge list's first row is an edge.");

    private static final Flag COMPONENT = Flag.single(
                    "--component",
                    "WHICH",
                    "largest",
                    "Of a graph or a matrix: all (the default), or only the largest strongly connected component.")
            .offering(Component.values());

    static final Flag NODES =
            Flag.toggle("--nodes", "For a graph or a matrix: make the main table the mean κ at each state.");

    static final Flag WORST = Flag.single(
            "--worst",
            "N",
            "10",
            "For a graph or a matrix: only the N rows of least κ, in order. These are the bottlenecks.");

    private static final List<Flag> OF_GRAPH = List.of(GRAPH, IDLENESS, WEIGHTS, DIRECTED, HEADER, NO_HEADER);
    private static final List<Flag> OF_MATRIX = List.of(MATRIX, METRIC);
    static final List<Flag> ALL =
            List.of(GRAPH, IDLENESS, WEIGHTS, DIRECTED, HEADER, NO_HEADER, MATRIX, METRIC, COMPONENT);

    private static final double USUAL_IDLENESS = 0.5;

    private enum Component {
        ALL,
        LARGEST
    }

    private FiniteFlags() {}

    /** The kind of chain that one of these flags belongs to, in words. */
    static String chainOf(Flag flag) {
        if (flag.equals(COMPONENT)) return "a graph's walk or a transition matrix";
        return OF_MATRIX.contains(flag) ? "a transition matrix" : "the walk on a graph";
    }

    /** Refuses every flag but those of the chain and the question that bear on it, and the ones that all commands take. */
    static void refuseOthers(Question question, Arguments arguments) {
        arguments.refuseTogether(GRAPH, MATRIX);
        arguments.refuseTogether(HEADER, NO_HEADER);
        if (!arguments.has(GRAPH) && !arguments.has(MATRIX)) {
            Flag given = ALL.stream().filter(arguments::has).findFirst().orElse(arguments.has(NODES) ? NODES : WORST);
            throw new InputException(given.name() + " needs " + (OF_MATRIX.contains(given) ? MATRIX : GRAPH).example()
                    + (given.equals(COMPONENT) ? " or " + MATRIX.example() : ""));
        }
        String chain = chainOf(source(arguments));
        arguments.refuse(
                SamplerFlags.SAMPLER, "has no bearing on " + chain + ", which is the whole chain; leave it out");
        arguments.refuse(
                PlaceFlags.RANGE,
                "has no bearing on " + chain + ", whose states have names; list them with " + PlaceFlags.AT.name());
        List<Flag> allowed = new ArrayList<>(arguments.has(GRAPH) ? OF_GRAPH : OF_MATRIX);
        allowed.addAll(question.flags());
        allowed.addAll(List.of(COMPONENT, NODES, WORST, RunFlags.SEED, RunFlags.THREADS));
        arguments.refuseAllBut(allowed, chain + ", which " + source(arguments).name() + " gives");
    }

    static Flag source(Arguments arguments) {
        return arguments.has(GRAPH) ? GRAPH : MATRIX;
    }

    static FiniteChain chain(Arguments arguments) {
        FiniteChain chain = arguments.has(GRAPH) ? walk(arguments) : matrix(arguments);
        for (String state : chain.states()) {
            if (CsvView.isGuarded(state)) {
                return chain.withCaveat(AnalysisReason.CSV_ESCAPES_A_NAME.of(Names.quote(state)));
            }
        }
        return chain;
    }

    private static FiniteChain walk(Arguments arguments) {
        double idleness = arguments
                .optional(IDLENESS, text -> Graph.requireIdleness(Formula.number(text)))
                .orElse(USUAL_IDLENESS);
        GraphFile plain =
                arguments.required(GRAPH, name -> graphFile(name, arguments)).withDirection(arguments.has(DIRECTED));
        GraphFile weighted = arguments.has(WEIGHTS)
                ? plain.withWeights(arguments.required(
                        WEIGHTS, text -> choice(text, Weights.values(), "length, affinity or ignore")))
                : plain;
        GraphFile file = arguments.has(HEADER) || arguments.has(NO_HEADER)
                ? weighted.withHeader(arguments.has(HEADER))
                : weighted;
        boolean largest = wantsLargest(arguments);
        Graph graph = GRAPH.blaming(file::read);
        return (largest ? COMPONENT.blaming(graph::largestComponent) : graph).lazyWalk(idleness);
    }

    private static GraphFile graphFile(String name, Arguments arguments) {
        return arguments
                .held(name, GraphFile.class)
                .or(() -> arguments.held(name, SquareMatrix.class).map(SquareMatrix::asAdjacency))
                .orElseGet(() -> GraphFile.at(FileName.read(name)));
    }

    private static FiniteChain matrix(Arguments arguments) {
        boolean largest = wantsLargest(arguments);
        FiniteChain chain = arguments.required(
                MATRIX,
                name -> arguments
                        .held(name, SquareMatrix.class)
                        .map(SquareMatrix::asChain)
                        .orElseGet(() -> MatrixFile.read(FileName.read(name))));
        FiniteChain measured = arguments
                .optional(
                        METRIC,
                        name -> arguments
                                .held(name, SquareMatrix.class)
                                .map(table -> table.asMetricOf(chain))
                                .orElseGet(() -> MatrixFile.withMetric(chain, FileName.read(name))))
                .orElse(chain);
        return largest ? COMPONENT.blaming(measured::largestComponent) : measured;
    }

    private static boolean wantsLargest(Arguments arguments) {
        return arguments
                        .optional(COMPONENT, text -> choice(text, Component.values(), "all or largest"))
                        .orElse(Component.ALL)
                == Component.LARGEST;
    }

    private static <E extends Enum<E>> E choice(String text, E[] choices, String listed) {
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(text.strip())) return choice;
        }
        throw new InputException("choose " + listed + "; got " + Names.quote(text));
    }

    /** The fields that open a report. */
    static Fields fields(Arguments arguments, FiniteChain chain) {
        Flag source = source(arguments);
        return new Fields()
                .add(source.name().substring(2), new Value.Name(arguments.required(source, name -> name)))
                .add("chain", chain.toString())
                .add("states", chain.size());
    }
}
