package org.mixrate.finite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.finite.transport.Transport;

class TransportTest {
    /** Feasible potentials whose value equals the cost of a feasible plan show that both are optimal. */
    @ParameterizedTest
    @CsvSource({
        "1, 1, 0",
        "1, 9, 0",
        "9, 1, 0",
        "7, 5, 0",
        "30, 40, 3",
        "20, 300, 0",
        "300, 20, 4",
        "150, 150, 0",
        "150, 150, 2"
    })
    void thePotentialsCertifyThePlan(int sources, int sinks, int levels) {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            // A few levels make ties and empty points, and with them degenerate pivots.
            DoubleSupplier draw = () -> levels == 0 ? random.nextDouble() : random.nextInt(levels);
            double[] supply = law(sources, draw);
            double[] demand = law(sinks, draw);
            double[][] costs = new double[sources][];
            Arrays.setAll(costs, i -> DoubleStream.generate(draw).limit(sinks).toArray());
            certify(supply, demand, costs, Transport.solve(supply, demand, costs));
        }
    }

    private static double[] law(int size, DoubleSupplier draw) {
        double[] weights = DoubleStream.generate(draw).limit(size).toArray();
        weights[0]++;
        double total = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }

    private static void certify(double[] supply, double[] demand, double[][] costs, Transport plan) {
        double[] sent = new double[supply.length];
        double[] received = new double[demand.length];
        double primal = 0;
        for (Transport.Shipment shipment : plan.shipments()) {
            assertThat(shipment.mass()).isPositive();
            sent[shipment.source()] += shipment.mass();
            received[shipment.sink()] += shipment.mass();
            primal += shipment.mass() * costs[shipment.source()][shipment.sink()];
        }
        assertThat(sent).containsExactly(supply, within(1e-14));
        assertThat(received).containsExactly(demand, within(1e-14));
        double dual = 0;
        double violation = 0;
        for (int j = 0; j < demand.length; j++)
            dual += demand[j] * plan.sinkPotentials().get(j);
        for (int i = 0; i < supply.length; i++) {
            dual += supply[i] * plan.sourcePotentials().get(i);
            for (int j = 0; j < demand.length; j++) {
                violation = Math.max(
                        violation,
                        plan.sourcePotentials().get(i) + plan.sinkPotentials().get(j) - costs[i][j]);
            }
        }
        assertThat(violation).isLessThan(1e-13);
        assertThat(primal).isCloseTo(plan.cost(), within(1e-14));
        assertThat(dual).isCloseTo(plan.cost(), within(1e-13));
    }

    @Test
    void onALineTheCostIsTheAreaBetweenTheDistributionFunctions() {
        Random random = new Random(1);
        double[] supply = law(200, random::nextDouble);
        double[] demand = law(200, random::nextDouble);
        double[][] costs = new double[200][200];
        double area = 0;
        double gap = 0;
        for (int i = 0; i < 200; i++) {
            for (int j = 0; j < 200; j++) costs[i][j] = Math.abs(i - j);
            gap += supply[i] - demand[i];
            area += Math.abs(gap);
        }
        assertThat(Transport.solve(supply, demand, costs).cost()).isCloseTo(area, within(1e-12));
    }

    @Test
    void anyRangeOfMagnitudesGivesTheExactCost() {
        int[] powers = {0, 0, 0, 1, 8, 17, 40, 140};
        Random random = new Random(2);
        for (int trial = 0; trial < Integer.getInteger("trials", 1500); trial++) {
            int size = 2 + random.nextInt(6);
            // The same masses in another order have exactly the same total.
            List<Double> masses = new ArrayList<>();
            double[][] costs = new double[size][size];
            for (int i = 0; i < size; i++) {
                masses.add(Double.parseDouble((1 + random.nextInt(9)) + "e-" + powers[random.nextInt(powers.length)]));
                for (int j = 0; j < size; j++)
                    costs[i][j] = Double.parseDouble(random.nextInt(10) + "e" + powers[random.nextInt(powers.length)]);
            }
            double[] supply = masses.stream().mapToDouble(mass -> mass).toArray();
            Collections.shuffle(masses, random);
            double[] demand = masses.stream().mapToDouble(mass -> mass).toArray();
            double exact = ExactTransport.cost(decimals(supply), decimals(demand), costs);
            assertThat(Transport.solve(supply, demand, costs).cost())
                    .as("trial %d", trial)
                    .isCloseTo(exact, within(1e-12 * exact));
        }
    }

    private static BigDecimal[] decimals(double[] masses) {
        return Arrays.stream(masses).mapToObj(BigDecimal::valueOf).toArray(BigDecimal[]::new);
    }

    @Test
    void unequalTotalsAndNegativeCostsAreRefused() {
        double[] one = {1};
        assertThatThrownBy(() -> Transport.solve(one, new double[] {2}, new double[][] {one}))
                .hasMessageContaining("same positive total");
        assertThatThrownBy(() -> Transport.solve(one, one, new double[][] {{-1}}))
                .hasMessageContaining("cost");
    }
}
