package org.mixrate.finite;

import java.util.Arrays;
import java.util.Random;
import java.util.function.BiPredicate;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Transitions;
import org.mixrate.chain.finite.Weights;

/** Graphs and matrices to test on. */
final class Shapes {
    private Shapes() {}

    static Graph graph(int nodes, BiPredicate<Integer, Integer> joined) {
        GraphBuilder graph = Graph.undirected(Weights.IGNORE);
        for (int x = 0; x < nodes; x++) graph.node("" + x);
        for (int x = 0; x < nodes; x++) {
            for (int y = x + 1; y < nodes; y++) {
                if (joined.test(x, y)) graph.edge("" + x, "" + y);
            }
        }
        return graph.build();
    }

    static Graph ring(int nodes) {
        return graph(nodes, (x, y) -> y == x + 1 || y == x + nodes - 1);
    }

    static Graph path(int nodes) {
        GraphBuilder graph = Graph.undirected(Weights.IGNORE);
        for (int x = 1; x < nodes; x++) graph.edge("" + (x - 1), "" + x);
        return graph.build();
    }

    /** Low numbers are hubs. */
    static Graph random(int nodes, int edges, Weights weights, boolean directed, Random random) {
        GraphBuilder graph = directed ? Graph.directed(weights) : Graph.undirected(weights);
        graph.edge("0", "1", 1);
        for (int edge = 0; edge < edges; edge++) {
            int x = (int) (nodes * Math.pow(random.nextDouble(), 3));
            int y = random.nextInt(nodes);
            graph.edge("" + x, "" + y, 1 + (x * y % 7) / 3.0);
        }
        return graph.build();
    }

    /** Moves up with one probability and down with another, and stays where it cannot. */
    static double[][] birthAndDeath(int states, double up, double down) {
        double[][] rows = new double[states][states];
        for (int x = 0; x < states; x++) {
            rows[x][Math.min(x + 1, states - 1)] += up;
            rows[x][Math.max(x - 1, 0)] += down;
            rows[x][x] += 1 - up - down;
        }
        return rows;
    }

    /** Sparse and aperiodic, with a cycle through all states. */
    static double[][] randomMatrix(int states, Random random) {
        double[][] rows = new double[states][states];
        rows[0][0] = 0.3;
        for (int x = 0; x < states; x++) {
            rows[x][(x + 1) % states] += 0.2 + random.nextDouble();
            rows[x][random.nextInt(states)] += random.nextDouble();
            double total = Arrays.stream(rows[x]).sum();
            for (int y = 0; y < states; y++) rows[x][y] /= total;
        }
        return rows;
    }

    static double[][] rows(FiniteChain chain) {
        Transitions steps = chain.transitions();
        double[][] rows = new double[chain.size()][chain.size()];
        for (int x = 0; x < rows.length; x++) {
            for (int y = 0; y < rows.length; y++)
                rows[x][y] =
                        x == y ? steps.stay(x) : steps.share(x) * steps.moves().at(x, y);
        }
        return rows;
    }

    /** By Floyd and Warshall; a large number between components. */
    static double[][] distances(FiniteChain chain) {
        int size = chain.size();
        double[][] table = new double[size][size];
        for (int x = 0; x < size; x++) {
            for (int y = 0; y < size; y++) {
                double link = chain.metric().links().at(x, y);
                table[x][y] = x == y ? 0 : link > 0 ? link : 1000;
            }
        }
        for (int z = 0; z < size; z++) {
            for (double[] row : table) {
                for (int y = 0; y < size; y++) row[y] = Math.min(row[y], row[z] + table[z][y]);
            }
        }
        return table;
    }

    static double[] step(double[] law, double[][] rows) {
        double[] next = new double[law.length];
        for (int x = 0; x < law.length; x++) {
            for (int y = 0; y < law.length; y++) next[y] += law[x] * rows[x][y];
        }
        return next;
    }
}
