package org.mixrate.line.power;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Derivative;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.weight.Majorant;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Rounding;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * Refines a mesh until its {@link MeshSplit} leaves a remainder that dies out faster than σⁿ. Its constants are chosen
 * by judgement, and none affects whether a rate is valid.
 */
public final class MeshSearch {
    private static final int MOST_CELLS = 240;

    /** A mesh grows beyond so many cells only if its gain is between 1 and this. */
    private static final int MANY_CELLS = 160;

    private static final double NEAR_GAIN = 2;
    private static final int MOST_ROUNDS = 14;

    /** The work grows with the cube of the cells, and up to so many it takes some tenths of a second. */
    private static final int FEW_CELLS = 72;

    /** A mesh will do once the remainder returns to itself with a gain below this, and is of no use above 1. */
    private static final double GAIN = 0.62;

    private static final double SMALL_GAIN = 0.25;

    /** Refinement ends for good if A is unstable and the gain has not fallen for so many rounds. */
    private static final int PATIENCE = 3;

    /** Folds make it fall slowly. If a round leaves over the first share of it, the second gain will do. */
    private static final double SLOW = 0.8;

    private static final double SLOW_GAIN = 0.76;

    /** A first mesh has |k − BL| below this, and below the second where paths leave it, since losses there add to ρ. */
    private static final double LOCAL_ERROR = 0.6;

    private static final double BORDER_ERROR = 0.02;

    /** Each round cuts the cells that hold up to this share of the gain (Dörfler's marking). */
    private static final double MARKED = 0.8;

    private static final int PERRON_ITERATIONS = 40;

    private final ScanLayout layout;
    private final OneStepLaws steps;
    private final double lower;
    private final boolean driftsBack;
    private final Accuracy accuracy;
    private final Map<Double, Read> known = new HashMap<>();
    private final Elements firstMesh;
    private Elements mesh;
    private boolean stalled;

    private record Read(OneStepLaw stepLaw, Derivative derivative) {}

    /**
     * {@code steps} is the kernel interpolated across its jumps, and {@code lower} a lower bound on the rate. If the chain
     * {@code driftsBack} from a tail at a bounded speed, that tail may set the rate, and the mesh's ends must lose little.
     */
    public MeshSearch(ScanLayout layout, OneStepLaws steps, double from, double to, double lower, boolean driftsBack) {
        this.driftsBack = driftsBack;
        this.layout = layout;
        this.steps = steps;
        this.lower = lower;
        accuracy = new Accuracy(Math.max(Accuracy.FINEST, Accuracy.SHARE_OF_GAP * (1 - lower)));
        DoubleList edges = new DoubleList().add(from).add(to);
        double[] usual = layout.edges();
        for (int i = 1; i + 1 < usual.length; i++) {
            boolean clear =
                    usual[i] - from > (usual[i] - usual[i - 1]) / 4 && to - usual[i] > (usual[i + 1] - usual[i]) / 4;
            if (clear) edges.add(usual[i]);
        }
        edges.addAll(
                Arrays.stream(layout.breaks()).filter(x -> x > from && x < to).toArray());
        mesh = new Elements(edges.toSortedSet(), layout.breaks());
        for (int round = 0; round < MOST_ROUNDS && mesh.cells() <= MANY_CELLS; round++) {
            if (!cut(localErrors(), MANY_CELLS * 2 / 3)) break;
        }
        firstMesh = mesh;
    }

    /** A majorant for a small constant C(x), which needs a small gain. With a large share a coarser mesh has that. */
    public Optional<Majorant> relaxed(double share, double[] rough) {
        mesh = firstMesh;
        stalled = false;
        return run(share, SMALL_GAIN, MOST_CELLS, rough);
    }

    /**
     * A majorant whose least rate exceeds the spectral radius by this share of its gap; empty if none was found. Its
     * error is tried between the nodes and at the {@code rough} states, where it may have a cusp. A {@code cheap} search
     * gives up rather than use a large mesh.
     */
    public Optional<Majorant> sharp(double share, boolean cheap, double[] rough) {
        return run(share, GAIN, cheap ? FEW_CELLS : MOST_CELLS, rough);
    }

    private Optional<Majorant> run(double share, double wantedGain, int mostCells, double[] rough) {
        DoubleUnaryOperator rateAbove = radius -> {
            double rate = Math.max(radius, lower);
            return rate + share * (rate < 1 ? Math.max(1 - rate, (1 - lower) / 10) : 1 - lower);
        };
        double previous = Double.POSITIVE_INFINITY;
        double least = Double.POSITIVE_INFINITY;
        int leastRound = 0;
        for (int round = 0; mesh.cells() <= mostCells; round++) {
            Optional<MeshSplit> found = MeshSplit.of(mesh, rows(mesh.nodes()), rateAbove);
            if (found.isEmpty()) break;
            double[] tried = new DoubleList()
                    .addAll(mesh.betweenNodes())
                    .addAll(Arrays.stream(rough)
                            .filter(x -> mesh.has(mesh.cellOf(x)))
                            .toArray())
                    .toSortedSet();
            double[] shares = new double[mesh.cells()];
            double gain = gain(found.get(), tried, shares);
            double wanted = mesh.cells() > FEW_CELLS ? GAIN : wantedGain;
            boolean enough = gain < wanted || (gain < SLOW_GAIN && gain > SLOW * previous);
            previous = gain;
            if (gain < least) leastRound = round;
            least = Math.min(least, gain);
            stalled |= round - leastRound >= PATIENCE && found.get().powers.rate >= 1;
            int limit = gain >= 1 && gain < NEAR_GAIN ? MOST_CELLS : MANY_CELLS;
            if (!enough && !stalled && round < MOST_ROUNDS && cut(marked(shares, wanted / gain), limit)) continue;
            if (gain < 1 && found.get().powers.rate < 1)
                return Optional.of(new Remainder(found.get(), steps, layout, tried));
            break;
        }
        return Optional.empty();
    }

    private List<MeshRow> rows(double[] x) {
        double[] fresh =
                Arrays.stream(x).filter(point -> !known.containsKey(point)).toArray();
        List<Read> reads = steps.read(fresh, accuracy, this::read);
        for (int i = 0; i < fresh.length; i++) known.put(fresh[i], reads.get(i));
        MeshRow[] rows = new MeshRow[x.length];
        steps.workers().forEach(x.length, i -> {
            Read read = Objects.requireNonNull(known.get(x[i]));
            rows[i] = new MeshRow(mesh, read.stepLaw(), read.derivative());
        });
        return List.of(rows);
    }

    /** Quadrature can fail at a single state, as where two folds meet. A state beside it then serves as well. */
    private Read read(OneStepLaw stepLaw) {
        Derivative derivative = stepLaw.derivative(accuracy);
        if (derivative.error() < Accuracy.UNRESOLVED || layout.isOnBridge(stepLaw.x()))
            return new Read(stepLaw, derivative);
        int cell = Math.max(0, Math.min(mesh.cells() - 1, mesh.cellOf(stepLaw.x())));
        OneStepLaw beside = steps.stepLaw(
                stepLaw.x() + Math.copySign(1e-3 * mesh.width(cell), middle(cell) - stepLaw.x()), accuracy);
        return new Read(beside, beside.derivative(accuracy));
    }

    /** For each cell that a too large |k − BL| starts from or mostly lands on, its ratio to what is allowed. */
    private double[] localErrors() {
        double[][] entry = MeshSplit.entry(mesh, rows(mesh.nodes()));
        double[] errors = new double[mesh.cells()];
        for (MeshRow row : rows(mesh.betweenNodes())) {
            if (layout.isOnBridge(row.x)) continue;
            double[] distances = row.distances(mesh.at(row.x, entry));
            double leaving = new Variation(row.beyond(), 0).total();
            double ratio = Arrays.stream(distances).sum()
                    / (driftsBack && leaving > BORDER_ERROR ? BORDER_ERROR : LOCAL_ERROR);
            if (!(ratio > 1)) continue;
            // The part that the row's own best density leaves is due to the cells that it lands on.
            double[] own = row.distances(row.density());
            boolean landing =
                    Arrays.stream(own).sum() > Arrays.stream(distances).sum() / 2;
            int cell = landing ? Statistics.order(own)[own.length - 1] : mesh.cellOf(row.x);
            errors[cell] = Math.max(errors[cell], ratio);
        }
        return errors;
    }

    /**
     * The Perron root of (Q − r) / (σ − r) between cells, where r holds the atoms. It must be below 1 for a weight to
     * exist. Each cell's part in it, by the two Perron vectors, is added to {@code shares}.
     */
    private double gain(MeshSplit meshSplit, double[] tried, double[] shares) {
        int cells = mesh.cells();
        double[][] gains = new double[cells][cells];
        double[][] landing = new double[cells][cells];
        double rate = meshSplit.powers.rate;
        for (MeshSplit.Residual residual : meshSplit.residuals(rows(tried))) {
            MeshRow row = residual.row();
            double room = rate - row.stepLaw.rejection();
            room = Math.max(room / 10, room - row.movingMass());
            int home = mesh.cellOf(row.x);
            double[] distances = row.distances(residual.approximation());
            double[] own = row.distances(row.density());
            for (int cell = 0; cell < cells; cell++) {
                double mass = distances[cell] + mesh.mass(residual.series(), cell);
                gains[home][cell] = Math.max(gains[home][cell], mass / room + 1e-100);
                landing[home][cell] = Math.max(landing[home][cell], Math.min(mass, own[cell]) / room);
            }
        }
        double[] right = Vectors.filled(cells, 1);
        double[] left = right;
        for (int i = 0; i < PERRON_ITERATIONS; i++) {
            right = Matrices.unit(Vectors.plus(right, 1, Matrices.unit(Matrices.times(gains, right))));
            left = Matrices.unit(Vectors.plus(left, 1, Matrices.unit(Matrices.times(left, gains))));
        }
        for (int home = 0; home < cells; home++) {
            for (int cell = 0; cell < cells; cell++) {
                shares[home] += left[home] * (gains[home][cell] - landing[home][cell] / 2) * right[cell];
                shares[cell] += left[home] * landing[home][cell] / 2 * right[cell];
            }
        }
        return Arrays.stream(shares).sum() / Matrices.dot(left, right);
    }

    /** The largest shares, with the others set to 0. A cut about halves a share, and the gain must fall by {@code factor}. */
    private double[] marked(double[] shares, double factor) {
        double[] marked = new double[shares.length];
        double[] open = Vectors.of(shares.length, cell -> canCut(cell) ? shares[cell] : 0);
        double rest =
                Math.min(MARKED, 2 * (1 - 0.9 * factor)) * Arrays.stream(open).sum();
        int[] order = Statistics.order(open);
        for (int i = order.length - 1; i >= 0 && rest > 0; i--) {
            marked[order[i]] = open[order[i]];
            rest -= open[order[i]];
        }
        return marked;
    }

    private boolean canCut(int cell) {
        return mesh.width(cell) > Rounding.DIFFERENCE_ULPS * Math.ulp(mesh.edge(cell))
                && !layout.isOnBridge(middle(cell));
    }

    private double middle(int cell) {
        return mesh.edge(cell) / 2 + mesh.edge(cell + 1) / 2;
    }

    /** Halves the cells whose priority is positive, the highest first, up to a number of cells. Returns whether it did. */
    private boolean cut(double[] priorities, int mostCells) {
        DoubleList edges = new DoubleList().addAll(mesh.edges());
        int[] order = Statistics.order(priorities);
        for (int i = order.length - 1; i >= 0 && edges.size() <= mostCells; i--) {
            if (priorities[order[i]] > 0 && canCut(order[i])) edges.add(middle(order[i]));
        }
        if (edges.size() == mesh.cells() + 1) return false;
        mesh = new Elements(edges.toSortedSet(), layout.breaks());
        return true;
    }
}
