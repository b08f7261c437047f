package org.mixrate.chain;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.mixrate.numerics.Lanes;

/** A black-box update of a state in R^d, evaluated lane by lane, with derivatives from central differences. */
record LambdaSweep(List<String> coordinates, int draws, Sweep.Step function) implements Sweep {
    LambdaSweep {
        coordinates = List.copyOf(coordinates);
        if (coordinates.isEmpty()) throw new InputException("a sweep needs at least one coordinate");
        if (draws < 1) throw new InputException("a sweep needs at least one draw; got " + draws);
    }

    @Override
    public List<Support> supports() {
        return Collections.nCopies(dimension(), Support.LINE);
    }

    @Override
    public boolean isContinuous() {
        return true;
    }

    @Override
    public int lanes() {
        return Moves.LANES;
    }

    @Override
    public Optional<Update> onLine() {
        if (dimension() > 1) return Optional.empty();
        return Optional.of(new LambdaUpdate((x, normals) -> next(new double[] {x}, normals)[0], draws, Support.LINE));
    }

    private double[] next(double[] x, double[] normals) {
        double[] next = new double[x.length];
        function.next(x, normals, next);
        return next;
    }

    @Override
    public Evaluator evaluator(int capacity) {
        return new Evaluator() {
            @Override
            public void step(int lanes, double[][] x, double[][] noise, double[][] next) {
                for (int i = 0; i < lanes; i++)
                    Lanes.setColumn(next, i, next(Lanes.column(x, i), Lanes.column(noise, i)));
            }

            @Override
            public void stepAlong(
                    int lanes,
                    double[][] x,
                    double[][] noise,
                    double[][] direction,
                    double[][] next,
                    double[][] moved) {
                step(lanes, x, noise, next);
                for (int i = 0; i < lanes; i++) {
                    double[] normals = Lanes.column(noise, i);
                    Lanes.setColumn(
                            moved,
                            i,
                            LambdaModel.derivative(
                                    y -> next(y, normals), Lanes.column(x, i), Lanes.column(direction, i)));
                }
            }

            @Override
            public Optional<String> fault(double[] x, double[] noise) {
                return Optional.empty();
            }
        };
    }

    @Override
    public String toString() {
        return "a Java update on R^" + dimension();
    }
}
