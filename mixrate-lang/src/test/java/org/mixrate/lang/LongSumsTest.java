package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.numerics.Workers;

/** A model of many observations is evaluated in parts. */
class LongSumsTest {
    private static final int N = 4000;
    private static final double[] T = new Random(1).doubles(N, 0.5, 2).toArray();
    private static final String DATA = "{\"t\": " + Arrays.toString(T) + "}";
    private static final String HEAD = "data { vector[" + N + "] t; } parameters { real a; real b; } ";

    private static States at(Model model, int threads, double[] a, double[] b) {
        States states = new States(2, a.length);
        model.evaluator(a.length)
                .evaluate(a.length, new double[][] {a, b}, states.logDensity, states.gradient, new Workers(threads));
        return states;
    }

    @Test
    void thePartsAddUpToTheClosedFormOnAnyThreads() {
        Model model = Stan.model(
                HEAD + "model { target += 7 - a^2; for (u in t) target += sin(a * u) + b * cos(b * u); }", DATA);
        assertThat(model.parts()).isGreaterThan(1);
        double[] a = {0.3, -1};
        double[] b = {2, 0.1};
        States one = at(model, 1, a, b);
        for (int i = 0; i < a.length; i++) {
            double value = 7 - a[i] * a[i];
            double byA = -2 * a[i];
            double byB = 0;
            for (double u : T) {
                value += Math.sin(a[i] * u) + b[i] * Math.cos(b[i] * u);
                byA += u * Math.cos(a[i] * u);
                byB += Math.cos(b[i] * u) - b[i] * u * Math.sin(b[i] * u);
            }
            assertThat(new double[] {one.logDensity[i], one.gradient[0][i], one.gradient[1][i]})
                    .containsExactly(new double[] {value, byA, byB}, within(1e-8));
        }
        States three = at(model, 3, a, b);
        assertThat(three.logDensity).isEqualTo(one.logDensity);
        assertThat(three.gradient).isEqualTo(one.gradient);
    }

    @Test
    void aCheckOnAnyOneObservationRejectsItsLaneAlone() {
        Model model = Stan.model(
                "data { vector[" + N + "] t; } parameters { real a; real b; } transformed parameters { vector<lower=0>["
                        + N + "] gap = square(t - a) - b; } model { target += sum(sin(gap .* t)); }",
                DATA);
        assertThat(model.parts()).isGreaterThan(1);
        double[] a = {T[0], T[N / 3], T[2 * N / 3], T[N - 1], T[N - 1]};
        double[] b = {1e-20, 1e-20, 1e-20, 1e-20, -1};
        double[] values = at(model, 2, a, b).logDensity;
        assertThat(Arrays.copyOf(values, 4)).containsOnly(Double.NEGATIVE_INFINITY);
        assertThat(values[4]).isFinite();
    }

    @Test
    void aRecurrenceThatEveryPartWouldRepeatStaysWhole() {
        Model model = Stan.model(
                HEAD + "model { real s = a; for (u in t) { s = b * sin(s) + u; target += -square(s); } }", DATA);
        assertThat(model.parts()).isEqualTo(1);
    }
}
