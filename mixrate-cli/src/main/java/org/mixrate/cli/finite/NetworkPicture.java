package org.mixrate.cli.finite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Pairs;
import org.mixrate.cli.plot.Network;
import org.mixrate.cli.plot.Plot;
import org.mixrate.cli.view.Picture;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.result.finite.FiniteCurvature;

/** The drawing of a small graph, laid out so that distances on the page follow hops (stress majorisation). */
final class NetworkPicture {
    private static final int MOST_STATES = 200;
    private static final int MOST_EDGES = 800;
    private static final int SWEEPS = 120;

    private NetworkPicture() {}

    static boolean suits(FiniteChain chain) {
        return chain.size() <= MOST_STATES
                && chain.edges().size() <= MOST_EDGES
                && chain.edges().size() > 0;
    }

    static Picture of(FiniteChain chain, FiniteCurvature curvature) {
        Pairs pairs = chain.edges();
        double[][] places = layOut(hops(chain.size(), pairs));
        List<Network.Node> nodes = new ArrayList<>();
        for (int x = 0; x < chain.size(); x++)
            nodes.add(new Network.Node(chain.states().get(x), places[0][x], places[1][x]));
        List<Network.Edge> edges = new ArrayList<>();
        for (int edge = 0; edge < pairs.size(); edge++) {
            edges.add(new Network.Edge(
                    pairs.first(edge),
                    pairs.second(edge),
                    ExactFigures.exact(curvature.pairs().get(edge).kappa())));
        }
        Table<?> data = FiniteCurvatureDescription.pairs(curvature.pairs(), "source", "target")
                .numbered()
                .column("sourceX", edge -> Value.exact(places[0][pairs.first(edge)]))
                .column("sourceY", edge -> Value.exact(places[1][pairs.first(edge)]))
                .column("targetX", edge -> Value.exact(places[0][pairs.second(edge)]))
                .column("targetY", edge -> Value.exact(places[1][pairs.second(edge)]));
        return new Picture(
                "The edges, coloured by κ",
                "Red, dashed edges are bottlenecks: copies of the chain started at their two ends move apart. Along blue ones they draw together. The layout follows hops, and shows neither lengths nor directions.",
                Plot.of(new Network("κ", nodes, edges)),
                data);
    }

    /** States with no path between them are put a little further apart than any that have one. */
    private static double[][] hops(int size, Pairs edges) {
        double[][] hops = new double[size][size];
        for (int x = 0; x < size; x++) {
            Arrays.fill(hops[x], size);
            hops[x][x] = 0;
        }
        for (int edge = 0; edge < edges.size(); edge++) {
            hops[edges.first(edge)][edges.second(edge)] = 1;
            hops[edges.second(edge)][edges.first(edge)] = 1;
        }
        Matrices.shortenToPaths(hops);
        double apart = 1
                + Arrays.stream(hops)
                        .flatMapToDouble(Arrays::stream)
                        .filter(count -> count < size)
                        .max()
                        .orElseThrow();
        for (double[] row : hops) Arrays.setAll(row, y -> Math.min(row[y], apart));
        return hops;
    }

    /** Two coordinates for each state, from 0 to 1. It starts from the hops to states that lie far apart. */
    private static double[][] layOut(double[][] hops) {
        int size = hops.length;
        int west = Statistics.largest(hops[0]);
        int east = Statistics.largest(hops[west]);
        int north = Statistics.largest(Vectors.of(size, x -> Math.min(hops[west][x], hops[east][x])));
        SplittableRandom random = new SplittableRandom(size);
        double[] across = Vectors.of(size, x -> (hops[west][x] - hops[east][x]) / 2.0 + random.nextDouble(0.3));
        double[] up = Vectors.of(size, x -> -hops[north][x] + random.nextDouble(0.3));
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int x = 0; x < size; x++) settle(x, hops[x], across, up);
        }
        return new double[][] {shares(across), shares(up)};
    }

    /** Moves a state to the mean of the places where each other one would have it, with weights 1 / hops². */
    private static void settle(int x, double[] hops, double[] across, double[] up) {
        double total = 0;
        double sumAcross = 0;
        double sumUp = 0;
        for (int y = 0; y < hops.length; y++) {
            if (y == x) continue;
            double dx = across[x] - across[y];
            double dy = up[x] - up[y];
            double stretch = hops[y] / (Math.sqrt(dx * dx + dy * dy) + 1e-9);
            double weight = 1.0 / (hops[y] * hops[y]);
            total += weight;
            sumAcross += weight * (across[y] + stretch * dx);
            sumUp += weight * (up[y] + stretch * dy);
        }
        across[x] = sumAcross / total;
        up[x] = sumUp / total;
    }

    /** A span of less than a few hops is not stretched, or a straight path would show its wobble. */
    private static double[] shares(double[] places) {
        DoubleSummaryStatistics range = Arrays.stream(places).summaryStatistics();
        double span = Math.max(1, range.getMax() - range.getMin());
        return Vectors.map(places, place -> 0.5 + (place - (range.getMin() + range.getMax()) / 2) / span);
    }
}
