package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.ir.Node;

/** An expression whose inputs, counted from 0, are operands that differ from one pass of a loop to the next. */
public final class Template {
    /** Sets of operands are the bits of a long. */
    public static final int MOST_OPERANDS = 63;

    private final Node node;
    private final int operands;
    private final int size;
    /** One for each mix of data and slots that has come up. */
    final List<Specialisation.Variant> variants = new ArrayList<>();

    public Template(Node node, int operands) {
        this.node = node;
        this.operands = operands;
        size = Node.schedule(node).size();
    }

    public Node node() {
        return node;
    }

    /** How many nodes it has. */
    public int size() {
        return size;
    }

    public int operands() {
        return operands;
    }
}
