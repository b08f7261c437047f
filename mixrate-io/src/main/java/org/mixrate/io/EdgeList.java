package org.mixrate.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.Weights;
import org.mixrate.reason.FileReason;

/** Reads a list of edges, one to a line. */
final class EdgeList {
    static final int SAMPLE = 200;
    private static final int MOST_COMMENTS = 10_000;
    private static final Pattern DICTIONARY_WEIGHT =
            Pattern.compile("['\"]weight['\"]\\s*:\\s*(?:np\\.\\w+\\()?([^,})\\s]*)");

    private final GraphFile file;
    private final EdgeLayout layout;
    private final Optional<Konect> konect;
    private final GraphBuilder graph;
    private final Arrows arrows;
    private final boolean addingRepeats;
    private final Numerals numerals = new Numerals();
    private final List<Line> comments = new ArrayList<>();
    private final StackedMatrix stacked = new StackedMatrix();
    private long rows;
    private boolean spacedNames;

    /** The words of the first row, until one of them recurs. */
    private List<String> loners = List.of();

    private EdgeList(GraphFile file, EdgeLayout layout, Optional<Konect> konect) {
        this.file = file;
        this.layout = layout;
        this.konect = konect;
        addingRepeats =
                konect.filter(Konect::isMultigraph).isPresent() && file.weights.equals(Optional.of(Weights.AFFINITY));
        graph = addingRepeats ? file.builder().addingRepeats() : file.builder();
        arrows = new Arrows(graph, file);
    }

    static Graph read(InputFile source, GraphFile file) throws IOException {
        List<Line> sample = Lines.first(source, SAMPLE, Lines.LONGEST);
        Optional<Konect> konect = Konect.of(source.opening());
        EdgeList list = new EdgeList(file, EdgeLayout.of(sample, file, true, konect.isPresent()), konect);
        if (file.header.isEmpty() && konect.isEmpty())
            Misreadings.refuseOtherShapes(sample, sample.size() < SAMPLE, list.layout);
        UnnamedEnds.refuseUnlikely(sample, list.layout);
        list.readEdges(source);
        Optional<Line> edge = list.skippedEdge();
        if (edge.isPresent()) {
            list = new EdgeList(file, EdgeLayout.of(sample, file, false, konect.isPresent()), konect);
            list.readEdges(source);
            if (file.header.isEmpty())
                list.graph.note(FileReason.FIRST_LINE_RECURS.of(
                        edge.get().number(), edge.get().quoted()));
        }
        return list.finish(sample.get(list.layout.skipped() < sample.size() ? list.layout.skipped() : 0));
    }

    private void readEdges(InputFile source) throws IOException {
        String header = layout.header().map(Line::text).orElse("");
        boolean repeatable =
                ColumnNames.ends(layout.separator().split(header), false).isPresent();
        try (Lines lines = new Lines(source, Lines.LONGEST, this::remember)) {
            for (int i = 0; i < layout.skipped(); i++) lines.next();
            for (Line line = lines.next(); line != null; line = lines.next()) {
                // Files that were joined repeat their header.
                if (!repeatable || !line.text().equals(header)) readEdge(line);
            }
        }
    }

    private void remember(Line comment) {
        if (comments.size() < MOST_COMMENTS) comments.add(comment);
    }

    private void readEdge(Line line) {
        // Among tabs, a line that was mended by hand may have spaces, unless names have them too.
        boolean mended = layout.separator() == Separator.TAB
                && !spacedNames
                && line.text().indexOf('\t') < 0;
        List<String> fields = line.fields(mended ? Separator.BLANKS : layout.separator());
        if (fields.size() < layout.width() || Separator.filled(fields) > layout.width())
            throw ragged(line, Separator.filled(fields));
        String from = node(line, fields, layout.source());
        String to = node(line, fields, layout.target());
        if (file.weights.isEmpty()) refuseUnexplained(line, fields);
        double weight = file.usesWeights() ? weight(line, fields) : 1;
        if (file.weights.isPresent() && !file.usesWeights() && !layout.others().isEmpty() && stacked.isPossible())
            stacked.add(from, to, layout.others().stream().map(fields::get).toList());
        Direction direction = direction(line, fields);
        try {
            arrows.add(from, to, weight, direction);
        } catch (InputException refusal) {
            throw line.refusal(String.valueOf(refusal.getMessage()));
        }
        if (rows == 0 && konect.isEmpty() && !Numerals.isNumber(from) && !Numerals.isNumber(to))
            loners = List.of(from, to);
        else if (loners.contains(from) || loners.contains(to)) loners = List.of();
        rows++;
        spacedNames |= from.indexOf(' ') >= 0 || to.indexOf(' ') >= 0;
    }

    private String node(Line line, List<String> fields, int column) {
        String name = line.name(fields.get(column));
        return konect.isPresent() ? konect.get().name(name, column == layout.source()) : name;
    }

    private Direction direction(Line line, List<String> fields) {
        Direction direction = konect.map(Konect::direction).orElse(Direction.UNSTATED);
        if (layout.type() >= 0)
            direction = Direction.ofType(fields.get(layout.type())).orElse(direction);
        if (layout.directed() < 0) return direction;
        return Direction.ofFlag(fields.get(layout.directed()), line.number(), file)
                .orElse(direction);
    }

    /** Weights of 1 need no explanation, and nor do KONECT's times. */
    private void refuseUnexplained(Line line, List<String> fields) {
        for (int column : layout.others()) {
            String extra = fields.get(column);
            // NetworkX writes {} for an edge without data.
            if (extra.isEmpty() || extra.equals("{}")) continue;
            boolean explained = column == layout.weight()
                    ? Numerals.isNumber(weightIn(extra)) && weight(line, fields) == 1
                    : konect.isPresent();
            if (explained) continue;
            throw GraphFile.unexplained(
                    line.number(), "column " + (column + 1) + " holds " + Names.quote(extra) + " beside the two nodes");
        }
    }

    private InputException ragged(Line line, int filled) {
        if (filled < 2 && layout.width() <= 2)
            return line.refusal(line.quoted() + " names one node, and the other is missing; an edge needs two");
        if (filled > 2 && layout.width() == 2 && file.weights.isEmpty()) {
            return GraphFile.unexplained(
                    line.number(),
                    "the row is ragged, with a third column that other rows lack. Put a name with a space in quotes, and # before a title. If it is a weight");
        }
        return line.refusal("the row is ragged: " + line.quoted() + " has " + Names.count(filled, "field")
                + " and other rows have " + layout.width()
                + (filled < layout.width()
                        ? ", so a value is missing"
                        : "; put a name with a separator in quotes, and # before a title"));
    }

    private double weight(Line line, List<String> fields) {
        if (layout.weight() < 0) {
            // Each row of a multigraph is a tie of its own.
            if (addingRepeats && layout.others().isEmpty()) return 1;
            throw line.refusal(
                    layout.others().isEmpty()
                            ? "the weight is missing; add a third column, or leave out --weights"
                            : "several columns could be the weight; head the right one 'weight'");
        }
        return numerals.read(weightIn(fields.get(layout.weight())), line.number(), () -> "the weight");
    }

    private static String weightIn(String field) {
        if (!field.startsWith("{")) return field;
        Matcher entry = DICTIONARY_WEIGHT.matcher(field);
        return entry.find() ? entry.group(1) : "";
    }

    /** A line that was taken for a title or a header, though it names a node. */
    private Optional<Line> skippedEdge() {
        for (Line title : layout.titles()) {
            List<String> fields = layout.separator().split(title.text());
            if (graph.hasNode(fields.get(0))
                    || (fields.size() == layout.width()
                            && graph.hasNode(fields.get(layout.target()))
                            && !Numerals.isWhole(fields.get(layout.target())))) return Optional.of(title);
        }
        if (file.header.isPresent() || layout.source() > 0) return Optional.empty();
        return layout.header()
                .filter(header -> layout.separator().split(header.text()).stream()
                        .limit(2)
                        .anyMatch(graph::hasNode));
    }

    private Graph finish(Line first) {
        numerals.requireUnambiguous();
        stacked.refuse(graph.nodes().size());
        konect.ifPresent(header -> header.notes(rows, graph.nodes().size()).forEach(graph::note));
        if (file.header.isEmpty() && layout.header().isEmpty() && konect.isEmpty()) {
            Misreadings.refuseCounts(first, layout, rows, graph.nodes().size());
            if (!loners.isEmpty() && rows > 2 + graph.nodes().size() / 2)
                graph.note(FileReason.FIRST_LINE_AS_EDGE.of(first.number(), first.quoted()));
        }
        Misreadings.refuseDoubtfulNames(graph, comments, layout.separator());
        for (Line title : layout.titles()) graph.note(title.skippedAsTitle());
        if (file.header.isEmpty() && layout.header().isPresent()) {
            Line header = layout.header().get();
            graph.note(FileReason.FIRST_LINE_AS_HEADER.of(header.number(), header.quoted()));
        }
        if (file.usesWeights() && layout.others().size() > 1 && konect.isEmpty())
            graph.note(FileReason.WEIGHT_COLUMN.of(layout.weight() + 1));
        return graph.build();
    }
}
