package org.mixrate.io;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.Names;

/** Reads GML: keys with values, where a value is a number, a string, or a list of more in square brackets. */
final class Gml {
    private static final Pattern ENTITY = Pattern.compile("&(#\\d{1,7}|#x\\p{XDigit}{1,6}|amp|quot|lt|gt|apos);");
    private static final Map<String, String> NAMED =
            Map.of("amp", "&", "quot", "\"", "lt", "<", "gt", ">", "apos", "'");

    private final GraphFile file;
    private final Reader text;
    private final DeclaredGraph graph;
    private final Numerals numerals = new Numerals();
    private Direction usual = Direction.UNDIRECTED;
    private long line = 1;
    private int next;

    private Gml(GraphFile file, Reader text) throws IOException {
        this.file = file;
        this.text = text;
        graph = new DeclaredGraph(file);
        next = text.read();
    }

    static Graph read(InputFile source, GraphFile file) throws IOException {
        try (Reader text = new BufferedReader(source.text(), InputFile.BUFFER)) {
            return new Gml(file, text).document();
        }
    }

    private Graph document() throws IOException {
        boolean found = false;
        while (skipBlanks() >= 0) {
            if (!key().equals("graph")) {
                value();
                continue;
            }
            if (found) throw Line.refusal(line, "a second graph begins here; a file may hold only one");
            found = true;
            graph();
        }
        numerals.requireUnambiguous();
        return graph.build(usual);
    }

    private void graph() throws IOException {
        open();
        while (!closes()) {
            String key = key();
            long start = line;
            if (key.equals("node")) node(list(), start);
            else if (key.equals("edge")) edge(list(), start);
            else if (key.equals("directed"))
                usual = Direction.ofFlag(value(), start, file).orElse(usual);
            else value();
        }
    }

    private void node(Map<String, String> values, long start) {
        graph.node(required(values, "id", start), values.getOrDefault("label", values.getOrDefault("name", "")), start);
    }

    private void edge(Map<String, String> values, long start) {
        double weight = values.entrySet().stream()
                .filter(entry ->
                        ColumnNames.weightRank(entry.getKey()) >= 0 && (file.weights.isEmpty() || file.usesWeights()))
                .min(Comparator.comparingInt(entry -> ColumnNames.weightRank(entry.getKey())))
                .map(entry -> numerals.read(entry.getValue(), start, () -> "the weight"))
                .orElse(Double.NaN);
        Direction own = Direction.ofFlag(values.getOrDefault("directed", ""), start, file)
                .orElse(Direction.ofType(values.getOrDefault("type", "")));
        graph.edge(required(values, "source", start), required(values, "target", start), weight, own, start);
    }

    private static String required(Map<String, String> values, String key, long start) {
        String value = values.getOrDefault(key, "");
        if (value.isEmpty()) throw Line.refusal(start, "the " + key + " is missing");
        return value;
    }

    private Map<String, String> list() throws IOException {
        Map<String, String> values = new HashMap<>();
        open();
        while (!closes()) values.putIfAbsent(key(), value());
        return values;
    }

    private String key() throws IOException {
        return word().toLowerCase(Locale.ROOT);
    }

    /** A list is skipped, and gives nothing. */
    private String value() throws IOException {
        if (skipBlanks() == '"') return string();
        if (next != '[') return word();
        open();
        for (int depth = 1; depth > 0; ) {
            if (closes()) depth--;
            else if (next == '"') string();
            else if (advance() == '[') depth++;
        }
        return "";
    }

    private String word() throws IOException {
        StringBuilder word = new StringBuilder();
        for (skipBlanks(); next > ' ' && next != '[' && next != ']' && next != '"'; ) append(word, advance());
        if (word.isEmpty()) throw Line.refusal(line, "the GML is broken: a key or a value is missing");
        return word.toString();
    }

    private String string() throws IOException {
        long start = line;
        StringBuilder string = new StringBuilder();
        for (advance(); next != '"'; append(string, next == '\n' ? ' ' : next), advance()) {
            if (next < 0) throw Line.refusal(start, "the GML is broken: a quote is not closed");
        }
        advance();
        return ENTITY.matcher(string).replaceAll(entity -> Matcher.quoteReplacement(letter(entity.group(1))));
    }

    private void append(StringBuilder value, int letter) {
        if (value.length() == Lines.LONGEST)
            throw Line.refusal(line, "a value is too long; the limit is " + Names.count(Lines.LONGEST, "character"));
        value.append((char) letter);
    }

    private static String letter(String entity) {
        if (!entity.startsWith("#")) return NAMED.getOrDefault(entity, "");
        int code = entity.startsWith("#x")
                ? Integer.parseInt(entity.substring(2), 16)
                : Integer.parseInt(entity.substring(1));
        return Character.isValidCodePoint(code) ? Character.toString(code) : "&" + entity + ";";
    }

    private void open() throws IOException {
        if (skipBlanks() != '[') throw Line.refusal(line, "the GML is broken: [ is missing");
        advance();
    }

    private boolean closes() throws IOException {
        if (skipBlanks() < 0)
            throw Line.refusal(line, "the GML ends before its brackets are closed; the file may be cut short");
        return next == ']' && advance() == ']';
    }

    /** Gives the next character that is neither blank nor in a comment. */
    private int skipBlanks() throws IOException {
        for (boolean comment = false; next >= 0 && (comment || next <= ' ' || next == '#'); advance()) {
            comment = (comment || next == '#') && next != '\n';
        }
        return next;
    }

    private int advance() throws IOException {
        int current = next;
        if (current == '\n') line++;
        next = text.read();
        return current;
    }
}
