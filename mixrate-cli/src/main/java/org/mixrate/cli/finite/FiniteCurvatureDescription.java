package org.mixrate.cli.finite;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.describe.CurvatureDescription;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Story;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteCurvature.Node;
import org.mixrate.result.finite.FiniteCurvature.Pair;

/** Adds to a curvature's description the bottlenecks, and the mean κ at each state. */
final class FiniteCurvatureDescription extends CurvatureDescription<FiniteCurvature> {
    private final boolean directed;
    private final boolean byNode;
    private final boolean whole;
    private final List<Pair> pairs;
    private final List<Node> nodes;

    /** With {@code worst}, only so many of the least pairs and states are listed. */
    FiniteCurvatureDescription(
            Subject subject, FiniteCurvature curvature, boolean directed, boolean byNode, Optional<Integer> worst) {
        super(curvature.nodes().isEmpty() ? TITLE : "Where are the bottlenecks?", subject, curvature);
        this.directed = directed;
        this.byNode = byNode;
        whole = worst.isEmpty();
        pairs = whole ? curvature.pairs() : Excerpt.least(curvature.pairs(), worst.get(), ExactFigures::kappa);
        nodes = whole ? curvature.nodes() : Excerpt.least(curvature.nodes(), worst.get(), node -> meanKappa(node));
    }

    @Override
    protected Fields fields() {
        return new Fields()
                .add("curvature", Value.exact(result.infimum()))
                .add("error", Value.exact(result.error()))
                .add("pairs", pairs(pairs, "x", "y"))
                .add("nodes", nodes(nodes, "x"));
    }

    /** It has the headings that Gephi looks for in a table of edges, or of nodes. */
    @Override
    public Table<?> table() {
        if (byNode) return nodes(nodes, "id").names("label", node -> node.x());
        Value.Words type = new Value.Words(directed ? "Directed" : "Undirected");
        return pairs(pairs, "source", "target").column("type", pair -> type);
    }

    static Table<Pair> pairs(List<Pair> pairs, String first, String second) {
        return new Table<>(pairs)
                .names(first, pair -> pair.x())
                .names(second, pair -> pair.y())
                .column("kappa", "κ(x, y)", pair -> ExactFigures.exact(pair.kappa()));
    }

    private static Table<Node> nodes(List<Node> nodes, String name) {
        return new Table<>(nodes)
                .names(name, node -> node.x())
                .counts("edges", node -> node.edges())
                .column("meanKappa", "mean κ", node -> ExactFigures.exact(node.meanKappa()))
                .column("leastKappa", "least κ", node -> ExactFigures.exact(node.leastKappa()));
    }

    private static double meanKappa(Node node) {
        return node.meanKappa().orElse(Double.NaN);
    }

    @Override
    protected void tell(Story story) {
        List<Pair> least = Excerpt.least(result.pairs(), 1, ExactFigures::kappa);
        if (least.isEmpty()) story.say("There is no pair of states with a path between them.");
        else answer(story, least.get(0));
        Table<Node> ofNodes = nodes(nodes, "x");
        Table<Pair> ofPairs = pairs(pairs, "x", "y");
        if (!whole) story.add(byNode ? ofNodes : ofPairs);
        else if (byNode) story.add(Excerpt.of(ofNodes, node -> meanKappa(node), "the states with the least mean κ"));
        else story.add(Excerpt.of(ofPairs, ExactFigures::kappa, "the pairs with the least κ"));
        close(story);
    }

    private void answer(Story story, Pair worst) {
        long positive = 0;
        long negative = 0;
        double sum = 0;
        long count = 0;
        for (Pair pair : result.pairs()) {
            if (pair.kappa().isEmpty()) continue;
            double kappa = pair.kappa().getAsDouble();
            if (kappa > result.error()) positive++;
            if (kappa < -result.error()) negative++;
            sum += kappa;
            count++;
        }
        // Only a table of all the edges has nodes, and only an edge can be a bottleneck.
        if (negative > 0 && !result.nodes().isEmpty()) {
            story.say("The " + (negative == 1 ? "one" : "worst") + " bottleneck is the edge " + between(worst) + ".");
            story.say(
                    "A bottleneck is an edge where one step moves two copies of the chain, started at its ends, further apart.");
        } else {
            story.say(verdict(positive, count));
        }
        String kappa = ExactFigures.text(ExactFigures.kappa(worst));
        if (count == 1) {
            story.say("The coarse Ricci curvature is " + kappa + " " + between(worst) + ".");
            return;
        }
        story.say("The least coarse Ricci curvature is " + kappa + ", " + between(worst) + ".");
        story.say("Of " + Names.count(count, "pair") + ", one step brings " + positive + " closer (κ > 0) and drives "
                + negative + " apart (κ < 0). The mean κ is " + Digits.brief(sum / count) + ".");
    }

    static String between(Pair pair) {
        return "between " + Names.quote(pair.x()) + " and " + Names.quote(pair.y());
    }
}
