package org.mixrate.validation;

import java.util.Arrays;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;
import org.mixrate.chain.Sweep;
import org.mixrate.lang.Stan;
import org.mixrate.math.Vectors;

/**
 * Glauber dynamics for spins with the values 1 to q, both as a .chain file and as an exact map on laws. The log of a
 * state's mass is Σ field[sᵢ] + Σ bonds[i][j] pair[sᵢ][sⱼ], over i &lt; j.
 */
@SuppressWarnings("ArrayRecordComponent")
record SpinSystem(String name, double[][] bonds, double[][] pair, double[] field, boolean isRandomScan) {
    private static final String PROGRAM = """
            data { int n; int q; int random; matrix[n, n] bonds; matrix[q, q] pair; vector[q] field; }
            parameters { array[n] int<lower=1, upper=q> s; }
            update {
              for (turn in 1:(random ? 1 : n)) {
                int i = random ? discrete_range_rng(1, n) : turn;
                vector[q] logits = field;
                for (j in 1:n) logits += bonds[i, j] * pair[:, s[j]];
                s[i] = categorical_logit_rng(logits);
              }
            }
            """;

    static double[][] bonds(int n, ToDoubleBiFunction<Integer, Integer> bond) {
        double[][] bonds = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) bonds[i][j] = bonds[j][i] = bond.applyAsDouble(i, j);
        }
        return bonds;
    }

    static double[][] ring(int n, double bond) {
        return bonds(n, (i, j) -> i - j == 1 || i - j == n - 1 ? bond : 0);
    }

    Sweep sweep() {
        return Stan.sweep(
                PROGRAM,
                "{\"n\": " + bonds.length + ", \"q\": " + field.length + ", \"random\": " + (isRandomScan ? 1 : 0)
                        + ", \"bonds\": " + Arrays.deepToString(bonds) + ", \"pair\": " + Arrays.deepToString(pair)
                        + ", \"field\": " + Arrays.toString(field) + "}");
    }

    private int place(int site) {
        return (int) Math.round(Math.pow(field.length, site));
    }

    private int spin(int state, int site) {
        return state / place(site) % field.length;
    }

    /** For each site and state, the chance of the state's spin there given the others. */
    private double[][] conditionals() {
        double[][] chances = new double[bonds.length][place(bonds.length)];
        for (int site = 0; site < bonds.length; site++) {
            for (int state = 0; state < chances[site].length; state++) {
                double[] weights = field.clone();
                for (int a = 0; a < weights.length; a++) {
                    for (int j = 0; j < bonds.length; j++) weights[a] += bonds[site][j] * pair[a][spin(state, j)];
                    weights[a] = Math.exp(weights[a]);
                }
                chances[site][state] =
                        weights[spin(state, site)] / Arrays.stream(weights).sum();
            }
        }
        return chances;
    }

    FiniteOracle oracle() {
        double[][] chances = conditionals();
        UnaryOperator<double[]> step = law -> {
            double[] next = isRandomScan ? new double[law.length] : law;
            for (int site = 0; site < bonds.length; site++) {
                if (isRandomScan) Vectors.addTimes(next, 1.0 / bonds.length, redraw(law, site, chances[site]));
                else next = redraw(next, site, chances[site]);
            }
            return next;
        };
        double[][] coordinates = new double[bonds.length][];
        Arrays.setAll(coordinates, site -> Vectors.of(chances[0].length, state -> spin(state, site)));
        return new FiniteOracle(step, coordinates);
    }

    private double[] redraw(double[] law, int site, double[] chances) {
        int place = place(site);
        return Vectors.of(law.length, state -> {
            double others = 0;
            for (int a = 0; a < field.length; a++) others += law[state + (a - state / place % field.length) * place];
            return others * chances[state];
        });
    }
}
