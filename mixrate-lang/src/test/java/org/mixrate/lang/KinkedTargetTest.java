package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.Model;
import org.mixrate.chain.Target;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Hinges;
import org.mixrate.lang.ir.Hinges.Hinge;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;

class KinkedTargetTest {

    private static double[][] at(Target target, double... x) {
        double[][] found = new double[3][x.length];
        target.evaluator().evaluate(x.length, x, found[0], found[1], found[2]);
        return found;
    }

    @Test
    void eachKindOfHingeIsReadAndNothingElse() {
        ExpressionGraph graph = new ExpressionGraph();
        Node zero = graph.constant(0);
        Node u = graph.sub(graph.constant(6), graph.mul(2, graph.input()));
        Node jump = graph.select(graph.apply(Op.LESS, u, graph.constant(1)), u, graph.mul(3, u));
        Node sum = jump;
        for (Node term : List.of(
                graph.div(graph.apply(Op.ABS, u), graph.constant(-4)),
                graph.apply(Op.MAX, zero, u),
                graph.apply(Op.MIN, u, zero),
                graph.select(graph.apply(Op.LESS, u, zero), graph.mul(-3, u), graph.mul(5, u))))
            sum = graph.add(sum, term);
        Hinges hinges = new Hinges(graph, sum);
        assertThat(hinges.rest()).isSameAs(jump);
        assertThat(hinges.all())
                .containsExactlyInAnyOrder(
                        new Hinge(3, 0.5, -0.5), new Hinge(3, -2, 0), new Hinge(3, 0, -2), new Hinge(3, -10, 6));
    }

    @Test
    void aFarKnotCostsNoDigitsAndAFlatStretchIsFlat() {
        List<Hinge> hinges = List.of(new Hinge(-1e18, 1, 0), new Hinge(2, 0.1, -0.1), new Hinge(1, 0.1, -0.1));
        double[][] found = at(new KinkedTarget(Formula.logDensity("0 * x"), hinges), 0, 1.5, 4);
        assertThat(found[0]).containsExactly(new double[] {-0.3, -0.1, -0.5}, within(1e-15));
        assertThat(found[1]).containsExactly(0.2, 0, -0.2);
    }

    /** The second method is the model's tape. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            target += double_exponential_lpdf(y[n] | mu, 1.3);
            if (n <= 30) y[n] ~ double_exponential(mu, 1);
            y[n] ~ double_exponential(0.5 + sin(n) * mu, n);
            target += fmin(0, y[n] - mu) - fmax(mu / 3 + y[n], 0) / 7;
            real u = y[n] - mu; target += u < 0 ? 0.8 * u : -0.2 * u;
            """)
    void aLongSumKeepsItsValueAndItsDerivatives(String statements) {
        Random random = new Random(1);
        Model model = Stan.model(
                "data { vector[200] y; } parameters { real mu; } model { mu ~ cauchy(0, 2); for (n in 1:200) { "
                        + statements + " } }",
                "{\"y\": " + Arrays.toString(random.doubles(200, -2, 2).toArray()) + "}");
        double[] x = random.doubles(300, -3, 3).toArray();
        double[][] table = at(model.onLine().orElseThrow(), x);
        double[][] tape = at(Model.asTarget(model), x);
        for (int order = 0; order < 3; order++) assertThat(table[order]).containsExactly(tape[order], within(1e-10));
    }
}
