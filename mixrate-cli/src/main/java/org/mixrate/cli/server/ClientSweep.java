package org.mixrate.cli.server;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.mixrate.chain.Branches;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Update;
import org.mixrate.chain.finite.Names;
import org.mixrate.cli.server.ClientFunction.Output;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.Lanes;

/**
 * An update that a client evaluates, as a function of the state and of standard normal draws. Its branches cannot be
 * seen, so unless the client declares it smooth it is taken to jump, and to have cases that no simulation meets.
 */
final class ClientSweep implements Sweep {
    private static final int MOST_DRAWS = 1_000_000;

    /** The most numbers in the batch that probes the function. */
    private static final int MOST_PROBED = 1 << 20;

    private final ClientFunction update;
    private final List<String> coordinates;
    private final List<Support> supports;
    private final int draws;
    private final boolean smooth;
    private final long cost;
    private final boolean noisy;
    private final AtomicLong batches = new AtomicLong();

    /** Refuses a function that fails the {@link FunctionChecks}, or has large {@link RoundingErrors}. */
    ClientSweep(Json description, Connection connection) {
        coordinates = ClientFunction.coordinates(description);
        int d = coordinates.size();
        draws = description.get("draws").whole(1, MOST_DRAWS);
        smooth = description.get("smooth").isTrue();
        cost = ClientFunction.cost(description, 1000L * (d + draws));
        supports = description.get("bounds").isAbsent()
                ? Collections.nCopies(d, Support.LINE)
                : description.get("bounds").items().stream()
                        .map(ClientSweep::support)
                        .toList();
        if (supports.size() != d)
            throw new InputException("bounds must be " + Names.count(d, "pair") + ", one for each coordinate");
        update = new ClientFunction(
                connection,
                description.get("function"),
                description.get("name").word(),
                List.of(d, draws),
                List.of(new Output("next states", d)));
        // A Metropolis test with random numbers of its own shows only where it comes out both ways.
        int rows = d + draws;
        int points = Math.max(FunctionChecks.POINTS, Math.min(Moves.LANES, MOST_PROBED / rows));
        double[][] probes = FunctionChecks.probes(rows, points);
        for (int k = 0; k < d; k++) {
            Support support = supports.get(k);
            probes[k] = Arrays.stream(probes[k]).map(u -> inside(support, u)).toArray();
        }
        FunctionChecks.requirePure(update, probes);
        RoundingErrors rounding = new RoundingErrors(update, probes, d);
        rounding.requireDifferentiable(0, "values");
        noisy = rounding.isNoisy();
    }

    private static Support support(Json pair) {
        List<Json> ends = pair.items();
        if (ends.size() != 2) throw new InputException("each of the bounds must be a pair of a lower and an upper one");
        return new Support(
                ends.get(0).number(Double.NEGATIVE_INFINITY), ends.get(1).number(Double.POSITIVE_INFINITY));
    }

    /** Maps (−2, 2) into the support. */
    private static double inside(Support support, double u) {
        double lower = Double.isFinite(support.lower()) ? support.lower() : Math.min(-2, support.upper() - 4);
        double upper = Double.isFinite(support.upper()) ? support.upper() : lower + 4;
        return lower + (upper - lower) * (u + 2) / 4;
    }

    @Override
    public List<String> coordinates() {
        return coordinates;
    }

    @Override
    public List<Support> supports() {
        return supports;
    }

    @Override
    public int draws() {
        return draws;
    }

    @Override
    public boolean isContinuous() {
        return smooth;
    }

    @Override
    public Optional<Branches> branches() {
        return smooth ? Optional.of(Branches.NONE) : Optional.empty();
    }

    @Override
    public int lanes() {
        return Moves.LANES;
    }

    @Override
    public long cost() {
        return cost;
    }

    @Override
    public Optional<Update> onLine() {
        return Optional.empty();
    }

    @Override
    public Evaluator evaluator(int capacity) {
        return new Evaluator() {
            @Override
            public void step(int lanes, double[][] x, double[][] noise, double[][] next) {
                update.apply(lanes, joined(x, noise), next);
                if (FunctionChecks.RECHECKED.contains(batches.incrementAndGet()))
                    FunctionChecks.requirePure(
                            update,
                            Matrices.pick(
                                    joined(x, noise), IntStream.range(0, lanes).toArray()));
                for (int i = 0; i < lanes; i++) {
                    if (broken(next, i) >= 0) for (double[] row : next) row[i] = Double.NaN;
                }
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
                BatchDifferences.along(update, noisy, lanes, joined(x, noise), direction, next, moved);
            }

            @Override
            public Optional<String> fault(double[] x, double[] noise) {
                if (!Matrices.isFinite(x)) return Optional.empty();
                double[][] next = update.at(joined(Lanes.single(x), Lanes.single(noise)));
                int k = broken(next, 0);
                if (k < 0) return Optional.empty();
                return Optional.of(update.name + " gave " + coordinates.get(k) + " = " + Numbers.text(next[k][0], 6)
                        + ", which is outside its bounds " + supports.get(k));
            }
        };
    }

    /** The first coordinate of a lane that is NaN or out of its bounds; −1 if there is none. */
    private int broken(double[][] next, int lane) {
        for (int k = 0; k < next.length; k++) {
            if (!supports.get(k).containsOrEndsAt(next[k][lane])) return k;
        }
        return -1;
    }

    private static double[][] joined(double[][] x, double[][] noise) {
        double[][] rows = Arrays.copyOf(x, x.length + noise.length);
        System.arraycopy(noise, 0, rows, x.length, noise.length);
        return rows;
    }

    @Override
    public String toString() {
        return update.name + " on R^" + dimension() + (smooth ? ", declared smooth" : ", not declared smooth");
    }
}
