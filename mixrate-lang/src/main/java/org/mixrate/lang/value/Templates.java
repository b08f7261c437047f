package org.mixrate.lang.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Substitution;
import org.mixrate.lang.lower.Piece;
import org.mixrate.lang.tape.Template;

/** Builds the template for each way of nesting functions once, so that the later passes of a loop only look it up. */
final class Templates {
    /** One operand as it is. */
    final Template operand;

    private final Graph graph;
    /** By the bits in reverse: those of round numbers differ only at the top, which a hash table hardly looks at. */
    private final Map<Long, Template> literals = new HashMap<>();

    private final Map<Piece, Nesting> functions = new HashMap<>();

    /** A function with its first few arguments. A loop takes the same turns in each pass, so the last one is tried first. */
    final class Nesting {
        private final Piece piece;
        private final List<Template> arguments;
        private final Map<Template, Nesting> longer = new HashMap<>();
        private @Nullable Template lastArgument;
        private Nesting last = this;
        private @Nullable Template whole;

        private Nesting(Piece piece, List<Template> arguments) {
            this.piece = piece;
            this.arguments = arguments;
        }

        Nesting with(Template argument) {
            if (argument.equals(lastArgument)) return last;
            Nesting next = longer.get(argument);
            if (next == null) {
                List<Template> more = new ArrayList<>(arguments);
                more.add(argument);
                next = new Nesting(piece, more);
                longer.put(argument, next);
            }
            lastArgument = argument;
            last = next;
            return next;
        }

        /** Once it has all its arguments. */
        Template template() {
            if (whole == null) whole = build(piece, arguments);
            return whole;
        }
    }

    Templates(Graph graph) {
        this.graph = graph;
        operand = new Template(graph.input(0), 1);
    }

    Template literal(double value) {
        long key = Long.reverseBytes(Double.doubleToLongBits(value));
        Template template = literals.get(key);
        if (template == null) {
            template = new Template(graph.constant(value), 0);
            literals.put(key, template);
        }
        return template;
    }

    Nesting of(Piece piece) {
        Nesting bare = functions.get(piece);
        if (bare == null) {
            bare = new Nesting(piece, List.of());
            functions.put(piece, bare);
        }
        return bare;
    }

    private Template build(Piece piece, List<Template> arguments) {
        List<Node> nodes = new ArrayList<>();
        int count = 0;
        for (Template argument : arguments) {
            Substitution shifted = new Substitution(graph);
            for (int k = 0; k < argument.operands(); k++) shifted.bind(graph.input(k), graph.input(count++));
            nodes.add(shifted.of(argument.node()));
        }
        return new Template(piece.on(graph, nodes), count);
    }
}
