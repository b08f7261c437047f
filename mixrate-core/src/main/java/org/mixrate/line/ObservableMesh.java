package org.mixrate.line;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Observable;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Grading;
import org.mixrate.math.Rounding;

/** Refines a mesh until splines on it approximate an observable wherever there is mass, more closely at each level. */
final class ObservableMesh {
    private static final double[] SIXTH_DIFFERENCE = {1, -6, 15, -20, 15, -6, 1};
    private static final int MOST_EDGES = 220;

    /** The roughness allowed at level 0, in mean deviations of the observable. These margins are by judgement. */
    private static final double FIRST_TOLERANCE = 0.03;

    /** The value at a break is held over this many interquartile ranges on each side. */
    private static final double ROOM_AT_BREAK = 1e-7;

    /** A centre within this share of a cell from an edge needs no edge of its own. */
    private static final double LEAST_ROOM = 1e-6;

    private final Observable observable;
    private final PiecewiseLaw law;
    private final int level;
    private final double tolerance;

    ObservableMesh(Observable observable, PiecewiseLaw law, int level) {
        this.observable = observable;
        this.law = law;
        this.level = level;
        DoubleUnaryOperator f = observable.function();
        double typical = f.applyAsDouble(law.quantile(PiecewiseLaw.OFF_CENTRE));
        PiecewiseLaw cut = law.cutAt(landmarks());
        tolerance = FIRST_TOLERANCE / Math.pow(4, level) * cut.mean(x -> Math.abs(f.applyAsDouble(x) - typical));
    }

    /**
     * The observable with its value at each break, and at each end of the support, held over a tiny interval. An atom
     * there then has a cell of its own and counts with that value, as {@code x == 0} or {@code x <= 2} needs.
     */
    static Observable withRoomAtBreaks(Observable exact, Survey survey) {
        DoubleList candidates = new DoubleList().addAll(exact.landmarks().breaks());
        candidates.add(survey.hull().lower()).add(survey.hull().upper());
        double[] points = Arrays.stream(candidates.toSortedSet())
                .filter(x ->
                        Double.isFinite(x) && Double.isFinite(exact.function().applyAsDouble(x)))
                .toArray();
        double radius = ROOM_AT_BREAK * survey.law().spread()
                + Rounding.CELL_ULPS * Math.ulp(survey.law().quantile(0.5));
        DoubleList breaks = new DoubleList();
        for (double x : points) breaks.add(x - radius).add(x + radius);
        Landmarks own = exact.landmarks();
        return new Observable(
                exact.text(),
                x -> {
                    int next = DoubleList.rank(points, x + radius);
                    return exact.function()
                            .applyAsDouble(next > 0 && points[next - 1] >= x - radius ? points[next - 1] : x);
                },
                new Landmarks(own.centres(), DoubleList.boxed(breaks.toSortedSet()), own.complete(), own.periodic()));
    }

    private double[] landmarks() {
        return new DoubleList()
                .addAll(observable.landmarks().breaks())
                .addAll(observable.landmarks().centres())
                .toSortedSet();
    }

    /**
     * Grades the mesh toward each jump of the observable, which leaves a boundary layer one {@code stride} wide, and
     * toward each of the {@code walls}, where the chain may stick. Then it halves the cells that are still too coarse.
     */
    double[] refine(double[] bulk, double[] walls, double stride) {
        DoubleList edges = new DoubleList().addAll(bulk);
        for (double x : landmarks()) {
            int next = DoubleList.rank(bulk, x);
            if (next == 0 || next == bulk.length) continue;
            double room = Math.min(x - bulk[next - 1], bulk[next] - x) / (bulk[next] - bulk[next - 1]);
            if (room > LEAST_ROOM || observable.landmarks().breaks().contains(x)) edges.add(x);
        }
        Grading grading = new Grading(edges.toSortedSet());
        for (double jump : observable.landmarks().breaks()) grading.toward(jump, stride, 2);
        for (double wall : walls)
            grading.toward(
                    wall, Math.max(stride / Math.pow(16, 1 + level), Rounding.DIFFERENCE_ULPS * Math.ulp(wall)), 4);
        double[] mesh = grading.edges();
        for (int round = 0; round < 14 + 4 * level && mesh.length < MOST_EDGES; round++) {
            DoubleList finer = new DoubleList().addAll(mesh);
            for (int i = 0; i + 1 < mesh.length; i++) {
                if (isRough(mesh[i], mesh[i + 1])) finer.add(mesh[i] / 2 + mesh[i + 1] / 2);
            }
            if (finer.size() == mesh.length) break;
            mesh = finer.toSortedSet();
        }
        return mesh;
    }

    private boolean isRough(double from, double to) {
        double sixth = 0;
        for (int j = 0; j < SIXTH_DIFFERENCE.length; j++) {
            double share = 1e-7 + (1 - 2e-7) * j / (SIXTH_DIFFERENCE.length - 1);
            sixth += SIXTH_DIFFERENCE[j] * observable.function().applyAsDouble(from + share * (to - from));
        }
        double mass = Math.abs(law.cumulative(to) - law.cumulative(from));
        return Math.abs(sixth) * Math.sqrt(mass) > tolerance && to - from > Rounding.DIFFERENCE_ULPS * Math.ulp(from);
    }
}
