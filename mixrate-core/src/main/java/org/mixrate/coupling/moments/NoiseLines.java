package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * Lines in the normal noise of many steps of a written update. The first directions push one draw of the first step, and
 * follow what that does. The others push all the steps along the gradient of a function or a coordinate at the last
 * one, which is the likeliest way for it to become large.
 */
final class NoiseLines implements ConditionalLines {
    /** The differences that give the gradients take at most this share of the budget. */
    private static final int BUDGET_SHARE = 256;

    /** The most normals in a run, which bounds the memory of the gradients. */
    private static final int MOST_NORMALS = 4096;

    /** The step of those differences. Any direction gives a valid line, so it need not be accurate. */
    private static final double DIFFERENCE = 0.01;

    final GivenNoise update;

    /** Whether the update has any comparison or discrete draw. */
    final boolean branches;

    /** The draws of one step. */
    final int normals;

    private final StateFunctions functions;

    private final int steps;

    /** For each draw, the noise of its run, step after step. */
    private final double[][] noise;

    /** Unit vectors in that noise. */
    private final List<double[]> gradients = new ArrayList<>();

    /** Fills the noise with this place in a run, for the lanes from {@code first} on. */
    @FunctionalInterface
    private interface Noise {
        void fill(int place, int first, double[] row);
    }

    /** Sees the states of the lanes from {@code first} on, after each step. */
    @FunctionalInterface
    private interface Observer {
        void see(int step, int first, double[][] x);
    }

    /** {@code memory} is about the steps after which the chain has forgotten its start. */
    NoiseLines(StateFunctions functions, Sweep sweep, int memory, Budget budget) {
        this.functions = functions;
        update = new GivenNoise(sweep);
        branches = sweep.branches().map(all -> !all.outcomes().isEmpty()).orElse(true);
        normals = sweep.draws();
        double affordable = Math.sqrt((double) budget.evaluations() / BUDGET_SHARE / Math.max(1, normals));
        steps = (int) Math.max(2, Math.min(Math.min(memory, affordable), MOST_NORMALS / Math.max(1.0, normals)));
        noise = new double[DRAWS][steps * normals];
        Streams streams = Streams.of(budget.seed());
        for (double[] run : noise) Arrays.setAll(run, place -> streams.normal(0));
        findGradients();
    }

    private void findGradients() {
        int places = noise[0].length;
        double[][] last = new double[functions.kernel.dimension()][places + 1];
        Noise perturbed = (place, first, row) -> {
            Arrays.fill(row, noise[0][place]);
            if (place >= first && place - first < row.length) row[place - first] += DIFFERENCE;
        };
        run(0, places + 1, steps, perturbed, (step, first, x) -> Lanes.copy(x, 0, last, first, x[0].length));
        double[][] values = functions.valuesAt(last);
        Stream.concat(Arrays.stream(values), Arrays.deepEquals(values, last) ? Stream.of() : Arrays.stream(last))
                .forEach(row -> {
                    double[] gradient = Vectors.of(places, place -> row[place] - row[places]);
                    double length = Matrices.norm(gradient);
                    if (length > 0 && Double.isFinite(length)) gradients.add(Matrices.unit(gradient));
                });
    }

    private void run(int draw, int count, int length, Noise source, Observer observer) {
        for (int first = 0; first < count; first += functions.kernel.lanes()) {
            int lanes = Math.min(functions.kernel.lanes(), count - first);
            double[][] now = Lanes.repeated(Lanes.column(functions.draws, draw), lanes);
            double[][] next = new double[now.length][lanes];
            double[][] rows = new double[normals][lanes];
            for (int step = 0; step < length; step++) {
                for (int k = 0; k < normals; k++) source.fill(step * normals + k, first, rows[k]);
                update.step(now, rows, next);
                Lanes.copy(next, 0, now, 0, lanes);
                observer.see(step, first, now);
            }
        }
    }

    @Override
    public int count() {
        return normals + gradients.size();
    }

    /** The normal law's tail underflows a little farther out, and a draw's quantile function with it. */
    @Override
    public double length() {
        return 32;
    }

    @Override
    public int work() {
        return steps;
    }

    /** The distances count from where the line is nearest to no noise, so they are standard normal. */
    @Override
    public Section section(int direction, int draw, double[] distances, double[] seen) {
        boolean single = direction < normals;
        double[] along = single ? new double[noise[draw].length] : gradients.get(direction - normals);
        if (single) along[direction] = 1;
        double own = Matrices.dot(along, noise[draw]);
        Noise pushed = (place, first, row) -> {
            for (int i = 0; i < row.length; i++)
                row[i] = noise[draw][place] + (distances[first + i] - own) * along[place];
        };
        double[][] sizes = new double[functions.count()][distances.length];
        run(draw, distances.length, steps, pushed, (step, first, x) -> {
            if (single || step == steps - 1) gather(functions.sizes(functions.valuesAt(x)), first, seen, sizes);
        });
        return new Section(distances, Vectors.map(distances, t -> -t * t / 2), sizes);
    }

    /** The functions' sizes over up to so many steps of a draw's run, whose noise begins with {@code given}. */
    double[][] sizes(int draw, double[][] given, int most, double[] seen) {
        double[][] sizes = new double[functions.count()][given[0].length];
        Observer gatherer = (step, first, x) -> gather(functions.sizes(functions.valuesAt(x)), first, seen, sizes);
        Noise beginning = (place, first, row) -> {
            if (place < given.length) System.arraycopy(given[place], first, row, 0, row.length);
            else Arrays.fill(row, noise[draw][place]);
        };
        run(draw, given[0].length, Math.min(most, steps), beginning, gatherer);
        return sizes;
    }

    /** One outcome of a draw adds to the variance at every later step, so the squares of unseen sizes are added up. */
    private static void gather(double[][] now, int first, double[] seen, double[][] sizes) {
        for (int j = 0; j < now.length; j++) {
            for (int i = 0; i < now[j].length; i++) {
                double before = sizes[j][first + i];
                boolean adds = now[j][i] > seen[j] && before > seen[j];
                if (adds) sizes[j][first + i] = Math.hypot(before, now[j][i]);
                else if (now[j][i] > before) sizes[j][first + i] = now[j][i];
            }
        }
    }
}
