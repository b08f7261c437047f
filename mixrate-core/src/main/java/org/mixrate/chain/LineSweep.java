package org.mixrate.chain;

import java.util.List;
import java.util.Optional;
import org.mixrate.numerics.Lanes;

/** An update on the line as a sweep. */
record LineSweep(Update update) implements Sweep {
    @Override
    public List<String> coordinates() {
        return List.of("x");
    }

    @Override
    public List<Support> supports() {
        return List.of(update.support());
    }

    @Override
    public int draws() {
        return update.draws().size();
    }

    @Override
    public boolean isContinuous() {
        return update.switches() == 0 && !update.draws().contains(Update.Draw.DISCRETE);
    }

    @Override
    public int lanes() {
        return Moves.LANES;
    }

    @Override
    public Optional<Update> onLine() {
        return Optional.of(update);
    }

    @Override
    public Evaluator evaluator(int capacity) {
        Update.Evaluator line = update.evaluator();
        return new Evaluator() {
            @Override
            public void step(int lanes, double[][] x, double[][] noise, double[][] next) {
                line.simulate(lanes, x[0], noise, next[0]);
                if (update.support().circular())
                    System.arraycopy(update.support().wrap(lanes, next[0]), 0, next[0], 0, lanes);
            }

            @Override
            public void stepAlong(
                    int lanes,
                    double[][] x,
                    double[][] noise,
                    double[][] direction,
                    double[][] next,
                    double[][] moved) {
                Update.Outcomes outcomes = new Update.Outcomes(update.switches());
                line.differentiate(lanes, x[0], noise, -1, outcomes);
                System.arraycopy(outcomes.landing, 0, next[0], 0, lanes);
                Lanes.product(lanes, 1, outcomes.landingByX, direction[0], moved[0]);
            }

            @Override
            public Optional<String> fault(double[] x, double[] noise) {
                return line.fault(x[0], noise, true);
            }
        };
    }

    @Override
    public String toString() {
        return update.toString();
    }
}
