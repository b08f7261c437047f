package org.mixrate.chain;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.mixrate.math.Differences;
import org.mixrate.math.Numbers;

/** A black-box transition, with derivatives from finite differences. */
record LambdaUpdate(Transition transition, int normals, Support support) implements Update {
    private static final int MOST_DRAWS = 64;

    LambdaUpdate {
        if (normals < 0 || normals > MOST_DRAWS)
            throw new InputException("a transition takes from 0 to " + MOST_DRAWS + " normal draws; got " + normals);
    }

    @Override
    public List<Draw> draws() {
        return Collections.nCopies(normals, Draw.CONTINUOUS);
    }

    @Override
    public int switches() {
        return 0;
    }

    @Override
    public Optional<Landmarks> landmarks() {
        return Optional.empty();
    }

    @Override
    public Evaluator evaluator() {
        return new Calls();
    }

    @Override
    public String toString() {
        return "a Java transition on " + support;
    }

    private double next(double x, double[] scores) {
        double next = x >= support.lower() && x <= support.upper() ? transition.next(x, scores.clone()) : Double.NaN;
        return next >= support.lower() && next <= support.upper() ? next : Double.NaN;
    }

    private final class Calls implements Evaluator {
        private final Differences differences = new Differences();

        private double[] lane(double[][] draws, int lane) {
            double[] scores = new double[normals];
            for (int d = 0; d < normals; d++) scores[d] = draws[d][lane];
            return scores;
        }

        @Override
        public void differentiate(int lanes, double[] x, double[][] draws, int inner, Outcomes out) {
            for (int i = 0; i < lanes; i++) {
                double start = x[i];
                double[] scores = lane(draws, i);
                double landing = next(start, scores);
                out.landing[i] = landing;
                out.logWeight[i] = out.logWeightByX[i] = out.landingByNoise[i] = 0;
                double unit = Math.abs(landing - start) + Double.MIN_NORMAL;
                if (inner >= 0) {
                    double[] varied = scores.clone();
                    varied[inner] += 1;
                    unit = Math.abs(next(start, varied) - landing) + 1e-6 * unit;
                    differences.take(score -> next(start, with(varied, inner, score)), scores[inner], landing, unit);
                    out.landingByNoise[i] = differences.slope();
                }
                differences.take(state -> next(state, scores), start, landing, unit);
                out.landingByX[i] = differences.slope();
            }
        }

        private static double[] with(double[] scores, int draw, double score) {
            scores[draw] = score;
            return scores;
        }

        @Override
        public void range(int lanes, double[] x, double[][] draws, int draw, double[] lowest, double[] highest) {
            throw new IllegalArgumentException("draw " + draw + " is not discrete");
        }

        @Override
        public void simulate(int lanes, double[] x, double[][] scores, double[] next) {
            for (int i = 0; i < lanes; i++) next[i] = next(x[i], lane(scores, i));
        }

        @Override
        public Optional<String> fault(double x, double[] draws, boolean scoresOnly) {
            double next = transition.next(x, draws.clone());
            if (Double.isInfinite(next) || (next >= support.lower() && next <= support.upper()))
                return Optional.empty();
            return Optional.of("from x = " + Numbers.text(x, 6) + " the transition gives " + Numbers.text(next, 6)
                    + ", which is outside the support " + support);
        }
    }
}
