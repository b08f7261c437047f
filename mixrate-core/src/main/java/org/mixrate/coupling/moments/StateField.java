package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/** A model's coordinates, for the functions that depend on several of them. */
final class StateField implements Field {
    /** The frames cover about so many coordinates in all, and at most eight functions. */
    private static final int MOST_COORDINATES = 64;

    private static final int MOST_FRAMES = 8;

    /** Those of functions that are known to have a rare branch cover so many, and at least one function. */
    private static final int MOST_GATED = 512;

    /** A frame has the directions of at most so many arguments, and lines along fewer. */
    private static final int MOST_ARGUMENTS = 32;

    private static final int MOST_AXES = 8;

    /** A frame's far points carry at most so many lines. */
    private static final int MOST_LINES = 32;

    private final StateFunctions functions;
    private final StateLines straight;
    private final SearchOrder order;
    private final Reference reference;
    private final List<Frame> frames = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();

    /** Each as {@code [coordinate][draw]}. */
    private final List<double[][]> samples = new ArrayList<>();

    private final List<double[]> logDensities = new ArrayList<>();

    StateField(StateFunctions functions, StateLines straight, SearchOrder order, Reference reference, long seed) {
        this.functions = functions;
        this.straight = straight;
        this.order = order;
        this.reference = reference;
        int d = functions.kernel.dimension();
        int most = Math.min(MOST_FRAMES, MOST_COORDINATES / d);
        List<Integer> ranked = order.ordered.stream()
                .filter(j -> order.arguments[j].length > 1)
                .sorted(Comparator.comparing(j -> !order.gated[j]))
                .toList();
        int mostGated = Math.max(1, Math.min(MOST_FRAMES, MOST_GATED / d));
        for (int j : ranked) {
            if (frames.size() >= (order.gated[j] ? mostGated : most)) break;
            frames.add(frame(j, order.arguments[j]));
        }
        if (frames.isEmpty()) return;
        for (Frame frame : frames) addLines(frame, seed);
        int size = Math.min(SAMPLE, reference.draws().draws() / ConditionalLines.DRAWS);
        double[][] all = reference.draws().pick(ConditionalLines.DRAWS * size);
        for (int sample = 0; sample < ConditionalLines.DRAWS; sample++) {
            double[][] x = new double[d][size];
            Lanes.copy(all, sample * size, x, 0, size);
            samples.add(x);
            logDensities.add(functions.at(x).logDensity());
        }
    }

    /** The basis spans the regressions on the arguments, so that the other coordinates follow them. */
    private Frame frame(int function, int[] arguments) {
        double[] origin = Lanes.column(functions.draws, 0);
        double[] offset = Lanes.column(reference.spheres().offsets(Lanes.single(origin)), 0);
        List<double[]> units = new ArrayList<>();
        double[][] basis = new double[Math.min(MOST_ARGUMENTS, arguments.length)][];
        for (int a = 0; a < basis.length; a++) {
            double[] rest = straight.regression(arguments[a]);
            for (double[] unit : units) Lanes.plusScaled(rest.length, rest, -Matrices.dot(rest, unit), unit, rest);
            units.add(Matrices.unit(rest));
            basis[a] = reference.spheres().whitening().coloured(units.get(a));
            Lanes.plusScaled(origin.length, origin, -Matrices.dot(offset, units.get(a)), basis[a], origin);
        }
        return new Frame(function, origin, basis, Arrays.copyOf(arguments, Math.min(MOST_AXES, arguments.length)));
    }

    /** Through the draws at which the function is least and greatest, and the far points that have mass. */
    private void addLines(Frame frame, long seed) {
        int[] ranked = Statistics.order(functions.drawn[frame.function()]);
        List<double[]> points = new ArrayList<>();
        points.add(Lanes.column(functions.draws, ranked[0]));
        points.add(Lanes.column(functions.draws, ranked[ranked.length - 1]));
        for (double[] push : FarOffsets.of(frame.basis().length, MOST_LINES / 2 / frame.axes().length, seed))
            points.add(frame.moved(frame.origin(), push));
        double[] heights = valuesAt(Lanes.of(points)).logDensity();
        for (int i = 0; i < heights.length; i++) {
            if (!(heights[i] > heights[0] - TailIndex.UNDERFLOW)) continue;
            for (int axis : frame.axes()) lines.add(new Line(points.get(i), axis));
        }
    }

    @Override
    public List<Frame> frames() {
        return frames;
    }

    /** An element of an array that shows no sign of a rare branch is represented by any other element. */
    @Override
    public boolean omits(int function) {
        String family = order.families.get(function);
        return order.arguments[function].length > 1
                && frames.stream()
                        .map(Frame::function)
                        .noneMatch(j -> j == function
                                || (!order.gated[function]
                                        && order.families.get(j).equals(family)));
    }

    @Override
    public List<Line> lines() {
        return lines;
    }

    @Override
    public double length() {
        return straight.length();
    }

    @Override
    public Section section(Line line, double[] distances) {
        double[][] x = Lanes.repeated(line.through(), distances.length);
        Lanes.plusScaled(distances.length, x[line.axis()], straight.width(line.axis()), distances, x[line.axis()]);
        StateFunctions.Values values = valuesAt(x);
        return new Section(distances, values.logDensity(), values.rows());
    }

    @Override
    public StateFunctions.Values valuesAt(double[][] x) {
        StateFunctions.Values values = functions.at(x);
        functions.sizes(values.rows());
        return values;
    }

    @Override
    public StateFunctions.Values shifted(int sample, double[] shift, double[] seen) {
        return valuesAt(Matrices.shifted(samples.get(sample), 1, shift));
    }

    @Override
    public double[] logDensity(int sample) {
        return logDensities.get(sample);
    }
}
