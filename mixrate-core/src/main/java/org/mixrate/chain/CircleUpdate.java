package org.mixrate.chain;

import java.util.List;
import java.util.Optional;
import org.mixrate.math.Rounding;

/** An update on the line whose result is taken as an angle. */
record CircleUpdate(Update line) implements Update {
    CircleUpdate {
        if (!line.support().equals(Support.LINE))
            throw new InputException("only an update on the whole line can be wrapped round the circle");
    }

    @Override
    public Support support() {
        return Support.CIRCLE;
    }

    @Override
    public List<Draw> draws() {
        return line.draws();
    }

    @Override
    public String drawName(int draw) {
        return line.drawName(draw);
    }

    @Override
    public int switches() {
        return line.switches();
    }

    @Override
    public Optional<Landmarks> landmarks() {
        return line.landmarks()
                .map(all -> new Landmarks(inside(all.centres()), inside(all.breaks()), all.complete(), all.periodic()));
    }

    @Override
    public List<Double> drawLandmarks(int draw, double x, double[] scores) {
        return line.drawLandmarks(draw, x, scores);
    }

    private static List<Double> inside(List<Double> points) {
        return points.stream()
                .filter(x -> Math.abs(x) < Math.PI - Rounding.SEAM)
                .toList();
    }

    @Override
    public Evaluator evaluator() {
        Evaluator evaluator = line.evaluator();
        return new Evaluator() {
            @Override
            public void differentiate(int lanes, double[] x, double[][] draws, int inner, Outcomes out) {
                evaluator.differentiate(lanes, x, draws, inner, out);
            }

            @Override
            public void range(int lanes, double[] x, double[][] draws, int draw, double[] lowest, double[] highest) {
                evaluator.range(lanes, x, draws, draw, lowest, highest);
            }

            @Override
            public void simulate(int lanes, double[] x, double[][] scores, double[] next) {
                evaluator.simulate(lanes, support().wrap(lanes, x), scores, next);
            }

            @Override
            public Optional<String> fault(double x, double[] draws, boolean scoresOnly) {
                return evaluator.fault(support().wrap(x), draws, scoresOnly);
            }
        };
    }

    @Override
    public String toString() {
        return line + " on " + support();
    }
}
