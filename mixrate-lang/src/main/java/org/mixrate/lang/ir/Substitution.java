package org.mixrate.lang.ir;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Replaces some nodes by others, all at once. Bind a node before asking for the image of any that contains it. */
public final class Substitution {
    private final ExpressionGraph graph;
    private final Map<Node, Node> images = new HashMap<>();

    public Substitution(ExpressionGraph graph) {
        this.graph = graph;
    }

    public void bind(Node node, Node image) {
        images.put(node, image);
    }

    public void bindIfFree(Node node, Node image) {
        images.putIfAbsent(node, image);
    }

    public Node of(Node root) {
        Deque<Node> pending = new ArrayDeque<>();
        pending.push(root);
        while (!pending.isEmpty()) {
            Node node = pending.element();
            if (images.containsKey(node)) {
                pending.pop();
                continue;
            }
            int waiting = pending.size();
            Node[] arguments = new Node[node.arity()];
            for (int k = 0; k < arguments.length; k++) {
                Node image = images.get(node.argument(k));
                if (image == null) pending.push(node.argument(k));
                else arguments[k] = image;
            }
            if (pending.size() == waiting) images.put(node, node.arity() == 0 ? node : graph.rebuild(node, arguments));
        }
        return Objects.requireNonNull(images.get(root));
    }
}
