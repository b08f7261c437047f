package org.mixrate.line.weight;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.univariate.BrentOptimizer;
import org.hipparchus.optim.univariate.SearchInterval;
import org.hipparchus.optim.univariate.UnivariateObjectiveFunction;
import org.hipparchus.optim.univariate.UnivariatePointValuePair;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Panel;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * A tail in which the step repeats with a period. By Floquet's theory the best weight there is exp(λ x) times a periodic
 * function: the Perron vector of |K| tilted by λ and wrapped onto one period, at the λ with the least Perron root. The
 * constants are chosen by judgement.
 */
public final class PeriodicTail {
    /** The period is sought this many window widths out, among so many samples. */
    private static final double FAR = 256;

    private static final int SAMPLES = 800;

    /** The step repeats if it does so to this share of its variation, which must exceed the next share of its length. */
    private static final double REPEATS = 1e-4;

    private static final double LEAST_RANGE = 1e-4;

    private static final int POINTS = 72;
    private static final int SQUARINGS = 16;
    private static final Accuracy ACCURACY = new Accuracy(1e-11);

    /** A least value past this share of the range of tilts lies at its end, and is not the least of all. */
    private static final double LAST_TILT = 0.99;

    private final double origin;
    private final double period;
    private final List<OneStepLaw> stepLaws;
    private final double steepest;

    private PeriodicTail(double origin, double period, double steepest, OneStepLaws steps) {
        this.origin = origin;
        this.period = period;
        this.steepest = steepest;
        stepLaws = steps.stepLaws(Vectors.of(POINTS, i -> origin + period * i / POINTS), ACCURACY);
    }

    /** The tail on the right (+1) or the left (−1), if the law of the move far along it is periodic and not constant. */
    public static Optional<PeriodicTail> of(ScanLayout layout, OneStepLaws steps, int direction) {
        Survey survey = layout.survey();
        if (!survey.mayRipple() || survey.tail(direction).isEmpty()) return Optional.empty();
        double[] edges = layout.edges();
        double stride = layout.walls().stride();
        double start = layout.law().quantile(0.5) + direction * FAR * (edges[edges.length - 1] - edges[0]);
        double spacing = direction * survey.markSpacing(layout.law().quantile(0.5)) / 8;
        double[] x = Vectors.of(SAMPLES, i -> start + i * spacing);
        double[] signal = DoubleList.unboxed(steps.read(x, ACCURACY, stepLaw -> signal(stepLaw, stride)));
        DoubleUnaryOperator signalAt = z -> signal(steps.stepLaw(z, ACCURACY), stride);
        double range = Vectors.largest(Statistics.less(signal, signal[0]));
        if (!(range > LEAST_RANGE * stride)) return Optional.empty();
        int steepest = Statistics.order(Vectors.of(SAMPLES / 4, i -> signal[i] - signal[i + 1]))[0];
        double origin = x[steepest] + spacing / 2;
        double level = signalAt.applyAsDouble(origin);
        for (int i = steepest + 1; i + 1 < SAMPLES; i++) {
            if (!(signal[i] < level && signal[i + 1] >= level)) continue;
            double shift = crossing(signalAt, level, x[i], x[i + 1]) - origin;
            boolean repeats = IntStream.range(0, 8)
                    .map(k -> k * (SAMPLES - 1) / 7)
                    .allMatch(k -> Math.abs(signalAt.applyAsDouble(x[k] + shift) - signal[k]) < REPEATS * range);
            if (!repeats) continue;
            double period = Math.abs(sharpened(shift, signalAt, origin, spacing));
            if (!Double.isFinite(period)) break;
            PeriodicTail tail = new PeriodicTail(origin, period, direction * 8 / stride, steps);
            if (tail.repeats(steps, REPEATS * range)) return Optional.of(tail);
        }
        return Optional.empty();
    }

    /** The mean of a smooth function of the move that is neither odd nor even, and so follows its drift and its spread. */
    private static double signal(OneStepLaw stepLaw, double stride) {
        return stepLaw.expect(move -> move + (Math.hypot(move, stride) - stride) / 2);
    }

    /** Whether the whole law of the move from each point recurs, in W1. Each is sought another number of periods on. */
    private boolean repeats(OneStepLaws steps, double tolerance) {
        return IntStream.range(0, POINTS).allMatch(i -> {
            OneStepLaw here = stepLaws.get(i);
            OneStepLaw later = steps.stepLaw(here.x() + Math.copySign((i + 1) * period, steepest), ACCURACY);
            return here.movesLess(later).variation(ACCURACY).total() < tolerance;
        });
    }

    /** The same crossing many periods on gives the period to that many more digits. NaN if it is not there. */
    private static double sharpened(double shift, DoubleUnaryOperator signalAt, double origin, double spacing) {
        double level = signalAt.applyAsDouble(origin);
        double period = shift;
        for (double count = 100; count <= 1e6 && !Double.isNaN(period); count *= 100) {
            double expected = origin + count * period;
            period = (crossing(signalAt, level, expected - spacing / 2, expected + spacing / 2) - origin) / count;
        }
        return period;
    }

    private static double crossing(DoubleUnaryOperator function, double level, double a, double b) {
        if (!((function.applyAsDouble(a) - level) * (function.applyAsDouble(b) - level) <= 0)) return Double.NaN;
        return new BrentSolver(1e-15, 1e-9 * Math.abs(b - a), 0)
                .solve(1000, z -> function.applyAsDouble(z) - level, Math.min(a, b), Math.max(a, b));
    }

    /** The periodic part of the best log g. */
    Ripples.Series logWeight() {
        Wrapped wrapped = new Wrapped(1, stepLaw -> stepLaw.variation(ACCURACY).pieces());
        double[] logs = Vectors.map(perronVector(wrapped.tilted(wrapped.least().getPoint())), Math::log);
        return Matrices.isFinite(logs) ? new Ripples.Series(origin, period, logs) : Ripples.Series.ZERO;
    }

    /**
     * A lower bound on the rate: the least Perron root of the tilted P, as in {@link org.mixrate.line.spectrum.TailLimit}.
     * Its error is taken as the change from half as many points, which is about 15 times the true one.
     */
    public double limit() {
        UnivariatePointValuePair fine = new Wrapped(1, OneStepLaw::moves).least();
        double coarse = new Wrapped(2, OneStepLaw::moves).least().getValue();
        double bound = fine.getValue() - Math.abs(fine.getValue() - coarse) - REPEATS * (1 - fine.getValue());
        return fine.getPoint() < LAST_TILT && bound > 0 ? bound : 0;
    }

    private static double[] perronVector(double[][] matrix) {
        double[][] power = matrix;
        for (int i = 0; i < SQUARINGS; i++) {
            power = Matrices.times(power, power);
            double scale = 1 / Vectors.largest(Matrices.columnNorms(power));
            for (double[] row : power) Vectors.scale(row, scale);
        }
        return Matrices.times(power, Vectors.filled(matrix.length, 1));
    }

    /** A positive kernel on one period, from the steps at every so many of the points. */
    private final class Wrapped {
        private final int stride;
        private final List<List<MeasurePiece>> rows = new ArrayList<>();

        Wrapped(int stride, Function<OneStepLaw, List<MeasurePiece>> measure) {
            this.stride = stride;
            for (int i = 0; i < POINTS; i += stride) {
                List<MeasurePiece> row = new ArrayList<>();
                for (MeasurePiece piece : measure.apply(stepLaws.get(i))) addShort(piece, 8, row);
                rows.add(row);
            }
        }

        private void addShort(MeasurePiece piece, int halvings, List<MeasurePiece> row) {
            if (piece.to() - piece.from() < period / 4 || halvings == 0) row.add(piece);
            else for (MeasurePiece half : piece.halves()) addShort(half, halvings - 1, row);
        }

        /** The least Perron root, and its tilt as a share of the steepest. */
        UnivariatePointValuePair least() {
            UnivariateObjectiveFunction root = new UnivariateObjectiveFunction(share -> {
                double[][] matrix = tilted(share);
                double[] vector = perronVector(matrix);
                return Matrices.norm(Matrices.times(matrix, vector)) / Matrices.norm(vector);
            });
            return new BrentOptimizer(1e-5, 1e-9)
                    .optimize(new MaxEval(1000), root, GoalType.MINIMIZE, new SearchInterval(0, 1, 0.05));
        }

        /** A function between the points is the cubic through the nearest four. */
        double[][] tilted(double share) {
            int size = rows.size();
            double[][] matrix = new double[size][size];
            for (int i = 0; i < size; i++) {
                matrix[i][i] = stepLaws.get(i * stride).rejection();
                for (MeasurePiece piece : rows.get(i)) {
                    for (int j = 1; j <= Panel.NODES; j++) {
                        double mass = Panel.weight(j) * piece.mass[j] * Math.exp(share * steepest * piece.shift[j]);
                        double place = i + piece.shift[j] / period * size;
                        long below = (long) Math.floor(place);
                        double t = place - (double) below;
                        matrix[i][Math.floorMod(below - 1, size)] -= mass * t * (t - 1) * (t - 2) / 6;
                        matrix[i][Math.floorMod(below, size)] += mass * (t + 1) * (t - 1) * (t - 2) / 2;
                        matrix[i][Math.floorMod(below + 1, size)] -= mass * (t + 1) * t * (t - 2) / 2;
                        matrix[i][Math.floorMod(below + 2, size)] += mass * (t + 1) * t * (t - 1) / 6;
                    }
                }
            }
            return matrix;
        }
    }
}
