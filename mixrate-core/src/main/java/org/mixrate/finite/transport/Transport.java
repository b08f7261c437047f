package org.mixrate.finite.transport;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.finite.simplex.NetworkSimplex;
import org.mixrate.finite.simplex.TransportProblem;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;

/**
 * An optimal plan for moving one distribution of mass onto another. Masses and costs may span any range of magnitudes:
 * the cost is right to twelve digits.
 *
 * @param shipments at most sources + sinks − 1
 * @param sourcePotentials u, with u[i] + v[j] ≤ cost[i][j] and equality along the plan, up to their own rounding
 * @param sinkPotentials v
 */
public record Transport(
        double cost, List<Shipment> shipments, List<Double> sourcePotentials, List<Double> sinkPotentials) {
    private static final double BALANCE = 1e-9;
    private static final double LARGEST = 1e300;

    /** The mass that goes from a source to a sink. */
    public record Shipment(int source, int sink, double mass) {}

    /** {@code costs} has a row for each source. The totals of supply and demand must agree. */
    public static Transport solve(double[] supply, double[] demand, double[][] costs) {
        double total = total(supply);
        if (!(total > 0 && Math.abs(total - total(demand)) <= BALANCE * total)) {
            throw new InputException("supply and demand must have the same positive total; got " + Numbers.text(total)
                    + " and " + Numbers.text(total(demand)));
        }
        if (costs.length != supply.length) throw new InputException("the costs need a row for each source");
        for (double[] row : costs) {
            if (row.length != demand.length) throw new InputException("the costs need a column for each sink");
            requireInRange(row, "cost");
        }
        int[] sources =
                IntStream.range(0, supply.length).filter(i -> supply[i] > 0).toArray();
        int[] sinks =
                IntStream.range(0, demand.length).filter(j -> demand[j] > 0).toArray();
        double[] masses = DoubleStream.concat(Arrays.stream(supply), Arrays.stream(demand))
                .filter(mass -> mass > 0)
                .toArray();
        double[][] used = new double[sources.length][];
        for (int i = 0; i < sources.length; i++) {
            double[] row = costs[sources[i]];
            used[i] = sinks.length == row.length
                    ? row
                    : Arrays.stream(sinks).mapToDouble(j -> row[j]).toArray();
        }
        double[] massErrors = Vectors.map(masses, Math::ulp);
        NetworkSimplex simplex = new NetworkSimplex();
        double cost = simplex.solve(new TransportProblem(sources.length, sinks.length, masses, massErrors, used), 0);
        List<Shipment> shipments = new ArrayList<>();
        simplex.forEachShipment((i, j, mass) -> shipments.add(new Shipment(sources[i], sinks[j], mass)));

        double[] u = new double[supply.length];
        double[] v = new double[demand.length];
        for (int i = 0; i < sources.length; i++) u[sources[i]] = simplex.dual(i);
        for (int j = 0; j < sinks.length; j++) v[sinks[j]] = simplex.dual(sources.length + j);
        // A point without mass may have any potential that is low enough.
        for (int i = 0; i < u.length; i++) {
            for (int j = 0; supply[i] == 0 && j < v.length; j++) u[i] = Math.min(u[i], costs[i][j] - v[j]);
        }
        for (int j = 0; j < v.length; j++) {
            for (int i = 0; demand[j] == 0 && i < u.length; i++) v[j] = Math.min(v[j], costs[i][j] - u[i]);
        }
        return new Transport(cost, List.copyOf(shipments), DoubleList.boxed(u), DoubleList.boxed(v));
    }

    private static double total(double[] masses) {
        requireInRange(masses, "mass");
        return Arrays.stream(masses).sum();
    }

    private static void requireInRange(double[] values, String what) {
        for (double value : values) {
            if (!(value >= 0 && value <= LARGEST)) {
                throw new InputException("a " + what + " must lie between 0 and 1e300; got " + Numbers.text(value));
            }
        }
    }
}
