package org.mixrate.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.Weights;
import org.mixrate.math.Numbers;

/**
 * Reads a graph from an edge list, or from GraphML, GML or Matrix Market. The content tells which. Immutable.
 *
 * <pre>{@code
 * Graph graph = GraphFile.at(Path.of("roads.csv")).withWeights(Weights.LENGTH).read();
 * }</pre>
 */
public final class GraphFile {
    private static final Pattern GML = Pattern.compile("(?im)^\\s*graph\\s*\\[");
    private static final Pattern GRAPHML = Pattern.compile("<(\\?xml|!--|!DOCTYPE|(\\w+:)?graphml)");
    private static final Pattern FOREIGN =
            Pattern.compile("(?i)\\*vertices\\s|(strict\\s+)?(di)?graph\\b[^\\n]*\\{|[\\[{]\\s*[\"\\[{]");

    private static final String MEANINGS =
            "; say what it means with --weights length (larger is farther), --weights affinity (larger is a stronger tie) or --weights ignore";

    private final Function<GraphFile, Graph> reader;
    final Optional<Weights> weights;
    final boolean directed;
    final Optional<Boolean> header;

    private GraphFile(
            Function<GraphFile, Graph> reader, Optional<Weights> weights, boolean directed, Optional<Boolean> header) {
        this.reader = reader;
        this.weights = weights;
        this.directed = directed;
        this.header = header;
    }

    public static GraphFile at(Path path) {
        return of(file -> InputFile.read(path, file::read));
    }

    /**
     * The text of a table of edges, with commas and a header. Refusals call it by this name.
     *
     * @param labelledRows whether its rows had labels other than numbers, which the text leaves out
     */
    public static GraphFile ofTable(String name, String text, boolean labelledRows) {
        GraphFile table = of(file -> InputFile.read(name, text, source -> {
            UnnamedEnds.refuseInTable(Lines.first(source, EdgeList.SAMPLE, Lines.LONGEST), labelledRows);
            return file.read(source);
        }));
        return table.withHeader(true);
    }

    /**
     * A graph that is in memory, read as a file with these declarations would be.
     *
     * @param edges between places in {@code nodes}, with their weights, which are NaN where there is none
     * @param arrows whether the edges are declared to be directed; empty if nothing is declared
     * @param multigraph whether a repeated edge is a tie of its own, so that affinities add
     */
    public static GraphFile ofEdges(List<String> nodes, Entries edges, Optional<Boolean> arrows, boolean multigraph) {
        Direction direction = arrows.map(given -> given ? Direction.DIRECTED : Direction.UNDIRECTED)
                .orElse(Direction.UNSTATED);
        return of(file -> file.read(nodes, edges, direction, multigraph));
    }

    private static GraphFile of(Function<GraphFile, Graph> reader) {
        return new GraphFile(reader, Optional.empty(), false, Optional.empty());
    }

    /** Says what the weights mean. A file with weights other than 1 is refused without this. */
    public GraphFile withWeights(Weights meaning) {
        return new GraphFile(reader, Optional.of(meaning), directed, header);
    }

    /** Says whether a walk follows the arrows. By default it does not, whatever the file says. */
    public GraphFile withDirection(boolean followed) {
        return new GraphFile(reader, weights, followed, header);
    }

    /** Says whether an edge list's first row is a header. By default it is one if it holds usual column names. */
    public GraphFile withHeader(boolean present) {
        return new GraphFile(reader, weights, directed, Optional.of(present));
    }

    public Graph read() {
        return reader.apply(this);
    }

    private Graph read(InputFile source) throws IOException {
        String opening = source.opening();
        boolean market = MatrixMarket.opens(opening);
        boolean graphMl = opening.startsWith("<") && GRAPHML.matcher(opening).lookingAt();
        boolean gml = opening.indexOf('[') >= 0 && GML.matcher(opening).find();
        if (market || graphMl || gml) refuseHeader();
        if (market) return MatrixMarket.read(source).asGraph(this);
        if (graphMl) return GraphMl.read(source, this);
        if (gml) return Gml.read(source, this);
        if (FOREIGN.matcher(opening).lookingAt()) {
            throw new InputException(
                    "Pajek, DOT and JSON are not read; save it as an edge list, GraphML, GML or Matrix Market");
        }
        return EdgeList.read(source, this);
    }

    private Graph read(List<String> nodes, Entries edges, Direction direction, boolean multigraph) {
        refuseHeader();
        boolean adds = multigraph && weights.equals(Optional.of(Weights.AFFINITY));
        GraphBuilder graph = adds ? builder().addingRepeats() : builder();
        for (String node : nodes) {
            if (graph.hasNode(node)) throw new InputException("two nodes have the name " + Names.quote(node));
            graph.node(node);
        }
        Arrows arrows = new Arrows(graph, this);
        StackedMatrix stacked = new StackedMatrix();
        // A graph object declares its direction, and its edges are edges whatever their weights.
        boolean listed = direction == Direction.UNSTATED && !usesWeights();
        for (int edge = 0; edge < edges.size(); edge++) {
            String from = nodes.get(edges.row(edge));
            String to = nodes.get(edges.column(edge));
            double weight = adds && Double.isNaN(edges.value(edge)) ? 1 : edges.value(edge);
            if (Double.isNaN(weight) ? usesWeights() : weights.isEmpty() && weight != 1) {
                throw new InputException("the edge from " + Names.quote(from) + " to " + Names.quote(to) + " has "
                        + (usesWeights() ? "no weight" : "the weight " + Numbers.text(weight) + MEANINGS));
            }
            arrows.add(from, to, weight, direction);
            if (listed && !Double.isNaN(weight)) stacked.add(from, to, List.of(Double.toString(weight)));
        }
        stacked.refuse(nodes.size());
        return graph.build();
    }

    private void refuseHeader() {
        if (header.isEmpty()) return;
        throw new InputException("only an edge list has a first row that may be a header; leave out "
                + (header.get() ? "--header" : "--no-header"));
    }

    GraphBuilder builder() {
        Weights meaning = weights.orElse(Weights.IGNORE);
        return directed ? Graph.directed(meaning) : Graph.undirected(meaning);
    }

    boolean usesWeights() {
        return weights.isPresent() && weights.get() != Weights.IGNORE;
    }

    /** The refusal of weights whose meaning was not given. */
    static InputException unexplained(long line, String what) {
        return Line.refusal(line, what + MEANINGS);
    }
}
