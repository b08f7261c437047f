package org.mixrate.io;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Weights;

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

    private final Path path;
    final Optional<Weights> weights;
    final boolean directed;
    final Optional<Boolean> header;

    private GraphFile(Path path, Optional<Weights> weights, boolean directed, Optional<Boolean> header) {
        this.path = path;
        this.weights = weights;
        this.directed = directed;
        this.header = header;
    }

    public static GraphFile at(Path path) {
        return new GraphFile(path, Optional.empty(), false, Optional.empty());
    }

    /** Says what the weights mean. A file with weights other than 1 is refused without this. */
    public GraphFile withWeights(Weights meaning) {
        return new GraphFile(path, Optional.of(meaning), directed, header);
    }

    /** Says whether a walk follows the arrows. By default it does not, whatever the file says. */
    public GraphFile withDirection(boolean followed) {
        return new GraphFile(path, weights, followed, header);
    }

    /** Says whether an edge list's first row is a header. By default it is one if it holds usual column names. */
    public GraphFile withHeader(boolean present) {
        return new GraphFile(path, weights, directed, Optional.of(present));
    }

    public Graph read() {
        return InputFile.read(path, source -> {
            String opening = source.opening();
            boolean market = MatrixMarket.opens(opening);
            boolean graphMl =
                    opening.startsWith("<") && GRAPHML.matcher(opening).lookingAt();
            boolean gml = opening.indexOf('[') >= 0 && GML.matcher(opening).find();
            if (header.isPresent() && (market || graphMl || gml)) {
                throw new InputException("only an edge list has a first row that may be a header; leave out "
                        + (header.get() ? "--header" : "--no-header"));
            }
            if (market) return MatrixMarket.read(source).asGraph(this);
            if (graphMl) return GraphMl.read(source, this);
            if (gml) return Gml.read(source, this);
            if (FOREIGN.matcher(opening).lookingAt()) {
                throw new InputException(
                        "Pajek, DOT and JSON are not read; save it as an edge list, GraphML, GML or Matrix Market");
            }
            return EdgeList.read(source, this);
        });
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
        return Line.refusal(
                line,
                what
                        + "; say what it means with --weights length (larger is farther), --weights affinity (larger is a stronger tie) or --weights ignore");
    }
}
