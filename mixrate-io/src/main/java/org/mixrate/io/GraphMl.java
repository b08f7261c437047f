package org.mixrate.io;

import java.io.IOException;
import java.io.Reader;
import java.util.HashSet;
import java.util.MissingResourceException;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.XmlStreamReader;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.Names;

/** Reads GraphML as a stream. It loads no external entity and no document type. */
final class GraphMl {
    private static final Pattern GENERATED_ID = Pattern.compile("n\\d+");

    private static final int DEEPEST = 1000;

    private final GraphFile file;
    private final XMLStreamReader xml;
    private final DeclaredGraph graph;
    private final Numerals numerals = new Numerals();
    private final Set<String> labelKeys = new HashSet<>();
    /** NetworkX declares an attribute once for each type of its values, such as long and double. */
    private final Set<String> weightKeys = new HashSet<>();

    private final Set<String> defaultWeights = new HashSet<>();
    private String weightName = "";
    private int weightRank = Integer.MAX_VALUE;
    private Direction usual = Direction.UNDIRECTED;
    private int graphs;

    private GraphMl(GraphFile file, XMLStreamReader xml) {
        this.file = file;
        this.xml = xml;
        graph = new DeclaredGraph(file);
    }

    static Graph read(InputFile source, GraphFile file) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // The defaults differ between versions of Java. Without a document type, the only entities are those like
        // &amp;.
        factory.setProperty("jdk.xml.maxElementDepth", DEEPEST);
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        // XML names its own encoding, and this reader heeds that.
        try (Reader text =
                XmlStreamReader.builder().setInputStream(source.bytes()).get()) {
            return new GraphMl(file, factory.createXMLStreamReader(text)).document();
        } catch (MissingResourceException unworded) {
            // Java 17's parser has no message for this fault.
            throw new InputException("the XML is broken: its DOCTYPE holds a control character");
        } catch (XMLStreamException broken) {
            String cause = String.valueOf(broken.getMessage()).replaceFirst("(?s).*Message: ", "");
            throw Line.refusal(
                    broken.getLocation() == null ? 1 : broken.getLocation().getLineNumber(),
                    cause.contains("maxElementDepth")
                            ? "the XML is nested too deeply; the limit is " + Names.count(DEEPEST, "level")
                            : "the XML is broken: " + cause);
        }
    }

    private Graph document() throws XMLStreamException {
        if (!nextChild() || !xml.getLocalName().equals("graphml"))
            throw new InputException("it is XML, but not GraphML");
        while (nextChild()) {
            switch (xml.getLocalName()) {
                case "key" -> key();
                case "graph" -> graph();
                default -> text();
            }
        }
        // The parser refuses whatever follows the end, such as a second document.
        while (xml.hasNext()) xml.next();
        numerals.requireUnambiguous();
        return graph.build(usual);
    }

    private void key() throws XMLStreamException {
        String id = attribute("id");
        String name = attribute("attr.name").isEmpty() ? id : attribute("attr.name");
        String domain = attribute("for");
        if (name.equalsIgnoreCase("name")
                || name.equalsIgnoreCase("label")
                || attribute("yfiles.type").equals("nodegraphics")) labelKeys.add(id);
        int rank = domain.equals("node") || domain.equals("graph") ? -1 : ColumnNames.weightRank(name);
        String fallback = "";
        while (nextChild()) {
            boolean isDefault = xml.getLocalName().equals("default");
            String text = text();
            if (isDefault) fallback = text;
        }
        if (rank < 0) return;
        if (rank < weightRank) {
            weightName = name;
            weightRank = rank;
            weightKeys.clear();
            defaultWeights.clear();
        }
        if (!name.equals(weightName)) return;
        weightKeys.add(id);
        if (!fallback.isEmpty()) defaultWeights.add(fallback);
    }

    private void graph() throws XMLStreamException {
        if (++graphs > 1) throw Line.refusal(line(), "a second or nested graph begins here; a file may hold only one");
        usual = Direction.ofType(attribute("edgedefault")).orElse(usual);
        while (nextChild()) {
            switch (xml.getLocalName()) {
                case "node" -> node();
                case "edge" -> edge();
                case "hyperedge" -> throw Line.refusal(line(), "a hyperedge is no edge of a graph");
                default -> text();
            }
        }
    }

    /** igraph and yEd make up ids, and keep a node's name in its data. */
    private void node() throws XMLStreamException {
        long line = line();
        String id = required("id");
        String label = data(labelKeys);
        graph.node(id, GENERATED_ID.matcher(id).matches() ? label : "", line);
    }

    private void edge() throws XMLStreamException {
        long line = line();
        String from = required("source");
        String to = required("target");
        Direction own = Direction.ofFlag(attribute("directed"), line, file).orElse(Direction.ofType(attribute("type")));
        String weight = data(weightKeys);
        boolean ignored = file.weights.isPresent() && !file.usesWeights();
        graph.edge(from, to, ignored ? Double.NaN : weight(weight, line), own, line);
    }

    /** NaN if the edge has none, and there is no default. */
    private double weight(String own, long line) {
        if (!own.isEmpty()) return numerals.read(own, line, () -> "the weight");
        double[] weights = defaultWeights.stream()
                .mapToDouble(text -> numerals.read(text, line, () -> "the weight"))
                .distinct()
                .toArray();
        if (weights.length > 1) {
            throw Line.refusal(
                    line,
                    "the edge has no weight, and the keys named " + Names.quote(weightName)
                            + " have different defaults; keep one");
        }
        return weights.length == 0 ? Double.NaN : weights[0];
    }

    /** Reads to the end of an element, and gives its first data under one of these keys. */
    private String data(Set<String> keys) throws XMLStreamException {
        String found = "";
        while (nextChild()) {
            if (xml.getLocalName().equals("graph")) graph();
            boolean wanted = xml.getLocalName().equals("data") && keys.contains(attribute("key"));
            String text = text();
            if (wanted && found.isEmpty()) found = text;
        }
        return found;
    }

    /** Moves to the next element within the present one, or else to the end of that. */
    private boolean nextChild() throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) return true;
            if (event == XMLStreamConstants.END_ELEMENT) break;
        }
        return false;
    }

    /** Reads to the end of an element, and gives all the text in it. */
    private String text() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) depth++;
            if (event == XMLStreamConstants.END_ELEMENT) depth--;
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) text.append(xml.getText());
        }
        return text.toString().strip().replace('\n', ' ');
    }

    private String attribute(String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    private String required(String name) {
        if (attribute(name).isEmpty())
            throw Line.refusal(line(), "the " + xml.getLocalName() + "'s " + name + " is missing");
        return attribute(name);
    }

    private long line() {
        return xml.getLocation().getLineNumber();
    }
}
