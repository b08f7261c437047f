package org.mixrate.lang.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Substitution;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.tape.Template;

/** Builds the template for each way of nesting functions once, so that the later passes of a loop only look it up. */
final class Templates {
    /** One operand as it is. */
    final Template operand;

    private final ExpressionGraph graph;
    /** By the bits in reverse: those of round numbers differ only at the top, which a hash table hardly looks at. */
    private final Map<Long, Template> literals = new HashMap<>();

    private final Map<ScalarFunction, Nesting> functions = new HashMap<>();

    /** A function with its first few arguments. A loop takes the same turns in each pass, so the last one is tried first. */
    final class Nesting {
        private final ScalarFunction function;
        private final List<Template> arguments;
        private final Map<Template, Nesting> longer = new HashMap<>();
        private @Nullable Template lastArgument;
        private Nesting last = this;
        private @Nullable Template whole;

        private Nesting(ScalarFunction function, List<Template> arguments) {
            this.function = function;
            this.arguments = arguments;
        }

        Nesting with(Template argument) {
            if (argument.equals(lastArgument)) return last;
            Nesting next = longer.get(argument);
            if (next == null) {
                List<Template> more = new ArrayList<>(arguments);
                more.add(argument);
                next = new Nesting(function, more);
                longer.put(argument, next);
            }
            lastArgument = argument;
            last = next;
            return next;
        }

        /** Once it has all its arguments. */
        Template template() {
            if (whole == null) whole = build(function, arguments);
            return whole;
        }
    }

    Templates(ExpressionGraph graph) {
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

    Nesting of(ScalarFunction function) {
        Nesting bare = functions.get(function);
        if (bare == null) {
            bare = new Nesting(function, List.of());
            functions.put(function, bare);
        }
        return bare;
    }

    private Template build(ScalarFunction function, List<Template> arguments) {
        List<Node> nodes = new ArrayList<>();
        int count = 0;
        for (Template argument : arguments) {
            Substitution shifted = new Substitution(graph);
            for (int k = 0; k < argument.operands(); k++) shifted.bind(graph.input(k), graph.input(count++));
            nodes.add(shifted.of(argument.node()));
        }
        return new Template(function.on(graph, nodes), count);
    }
}
