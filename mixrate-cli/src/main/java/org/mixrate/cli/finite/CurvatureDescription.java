package org.mixrate.cli.finite;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.command.Subject;
import org.mixrate.cli.command.Verdicts;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Excerpt;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.result.finite.FiniteCurvature;

/** Describes a {@link FiniteCurvature}; with {@code worst}, by so many of its least pairs and states. */
record CurvatureDescription(Subject subject, FiniteCurvature curvature, boolean directed, Optional<Integer> worst) {
    /** The CSV has the headings that Gephi looks for in a table of edges, or of nodes. */
    Report report(boolean byNode) {
        List<FiniteCurvature.Pair> pairs = shown(curvature.pairs(), Figures::kappa);
        List<FiniteCurvature.Node> nodes = shown(curvature.nodes(), CurvatureDescription::meanKappa);
        Fields fields = subject.fields()
                .add("curvature", Figures.exact(curvature.infimum()))
                .add("error", new Value.Figure(curvature.error(), Digits::error))
                .add("pairs", pairs(pairs, "x", "y"))
                .add("nodes", nodes(nodes, "x"));
        Value.Words type = new Value.Words(directed ? "Directed" : "Undirected");
        Table<?> main = byNode
                ? nodes(nodes, "id").column("label", node -> new Value.Name(node.x()))
                : pairs(pairs, "source", "target").column("type", pair -> type);
        return new Report(
                curvature,
                fields,
                main,
                () -> Figures.story(answer(), byNode ? nodeBlocks(nodes) : pairBlocks(pairs), subject, curvature));
    }

    static Table<FiniteCurvature.Pair> pairs(List<FiniteCurvature.Pair> pairs, String first, String second) {
        return new Table<>(pairs)
                .column(first, pair -> new Value.Name(pair.x()))
                .column(second, pair -> new Value.Name(pair.y()))
                .column("kappa", "κ(x, y)", pair -> Figures.exact(pair.kappa()));
    }

    private static Table<FiniteCurvature.Node> nodes(List<FiniteCurvature.Node> nodes, String name) {
        return new Table<>(nodes)
                .column(name, node -> new Value.Name(node.x()))
                .column("edges", node -> new Value.Count(node.edges()))
                .column("meanKappa", "mean κ", node -> Figures.exact(node.meanKappa()))
                .column("leastKappa", "least κ", node -> Figures.exact(node.leastKappa()));
    }

    private <T> List<T> shown(List<T> rows, ToDoubleFunction<T> kappa) {
        return worst.map(count -> Excerpt.least(rows, count, kappa)).orElse(rows);
    }

    private static double meanKappa(FiniteCurvature.Node node) {
        return node.meanKappa().orElse(Double.NaN);
    }

    private List<Block> pairBlocks(List<FiniteCurvature.Pair> pairs) {
        if (worst.isPresent()) return List.of(pairs(pairs, "x", "y"));
        return Excerpt.of(pairs, Figures::kappa, "the pairs with the least κ", rows -> pairs(rows, "x", "y"));
    }

    private List<Block> nodeBlocks(List<FiniteCurvature.Node> nodes) {
        if (worst.isPresent()) return List.of(nodes(nodes, "x"));
        return Excerpt.of(
                nodes, CurvatureDescription::meanKappa, "the states with the least mean κ", rows -> nodes(rows, "x"));
    }

    private String answer() {
        List<FiniteCurvature.Pair> least = Excerpt.least(curvature.pairs(), 1, Figures::kappa);
        if (least.isEmpty()) return "There is no pair of states with a path between them.";
        long positive = 0;
        long negative = 0;
        double sum = 0;
        long count = 0;
        for (FiniteCurvature.Pair pair : curvature.pairs()) {
            if (pair.kappa().isEmpty()) continue;
            double kappa = pair.kappa().getAsDouble();
            if (kappa > curvature.error()) positive++;
            if (kappa < -curvature.error()) negative++;
            sum += kappa;
            count++;
        }
        FiniteCurvature.Pair worst = least.get(0);
        String where = Figures.text(Figures.kappa(worst)) + (count == 1 ? "" : ",") + " between "
                + Names.quote(worst.x()) + " and " + Names.quote(worst.y());
        // Only a table of all the edges has nodes, and only an edge can be a bottleneck.
        String opening = negative > 0 && !curvature.nodes().isEmpty()
                ? bottlenecks(negative, worst)
                : Verdicts.pairedCopies(positive, count);
        if (count == 1) return opening + " The coarse Ricci curvature is " + where + ".";
        return opening + " The least coarse Ricci curvature is " + where + ". Of " + Names.count(count, "pair")
                + ", one step brings " + positive + " closer (κ > 0) and drives " + negative
                + " apart (κ < 0). The mean κ is " + Digits.brief(sum / count) + ".";
    }

    private static String bottlenecks(long negative, FiniteCurvature.Pair worst) {
        return "The " + (negative == 1 ? "one" : "worst") + " bottleneck is the edge between " + Names.quote(worst.x())
                + " and " + Names.quote(worst.y())
                + ". A bottleneck is an edge where one step moves two copies of the chain, started at its ends, further apart.";
    }
}
