package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.mixrate.coupling.pilot.OtherMode;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.Ridge;
import org.mixrate.coupling.pilot.RidgeWidth;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/** Points all over a density, out to where a run seldom goes, each with the mass that it stands for. */
public final class ImportancePoints {
    /** The most directions of lines, and the most ridges. */
    static final int MOST_LINES = 12;

    private static final int MOST_RIDGES = 4;

    /** So many of the pilot's draws stand for the places that its own sampler enters, and another may not. */
    private static final int DRAWS = 1024;

    /** No power tail that leaves a central limit theorem matters beyond so many standard deviations. */
    private static final double FARTHEST = 512;

    /** A gradient can be huge beside a wall, so the grid is refined there so many times. */
    private static final int WALL_ROUNDS = 3;

    private ImportancePoints() {}

    /** A point and its mass. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Place(double[] x, double mass) {}

    /** Is shown the states {@code [coordinate][lane]} of one chain in turn, and says when it has left its place. */
    @FunctionalInterface
    public interface Exit {
        boolean isReached(double[][] x, int lane);
    }

    /**
     * A region, as one or more independent quadratures of it. Regions may overlap.
     *
     * @param inflow the steps for which mass has flowed into the places; infinite if they have their stationary masses
     * @param exits gives a new exit for each chain, from its start
     */
    public record Region(List<List<Place>> quadratures, double inflow, Function<double[], Exit> exits) {
        Region(List<List<Place>> quadratures, Reference reference) {
            this(quadratures, Double.POSITIVE_INFINITY, start -> halfway(start, reference.moments()));
        }
    }

    /** A chain has left when it has come more than half the way to the mean, in standard deviations. */
    private static Exit halfway(double[] start, TraceMoments moments) {
        return (x, lane) -> {
            double along = 0;
            double whole = 0;
            for (int k = 0; k < start.length; k++) {
                double offset = (start[k] - moments.mean[k]) / moments.sd[k];
                along += offset * (x[k][lane] - moments.mean[k]) / moments.sd[k];
                whole += offset * offset;
            }
            return !(along > whole / 2);
        };
    }

    /** The pilot's draws, the minor modes, the ridges of a heavy tail, the flanks of any other, and the lines in these directions. */
    static List<Region> of(
            PooledModel density,
            Reference reference,
            StateLines lines,
            int[] directions,
            int functions,
            Budget budget) {
        List<Region> regions = new ArrayList<>();
        double[][] draws = Matrices.transpose(
                reference.draws().pick(Math.min(DRAWS, reference.draws().draws())));
        regions.add(new Region(
                List.of(Arrays.stream(draws)
                        .map(x -> new Place(x, 1.0 / draws.length))
                        .toList()),
                reference));
        List<Place> modes = new ArrayList<>();
        for (OtherMode peak : reference.sideModes()) modes.add(new Place(peak.x(), peak.share()));
        regions.add(new Region(List.of(modes), reference));
        if (reference.tail().isPresent()) regions.add(new Region(List.of(onRidges(density, reference)), reference));
        if (density.dimension() > 1)
            regions.add(new Region(List.of(new RidgeMasses(density, reference).places(budget)), reference));
        DoubleList grid = new DoubleList().add(0);
        for (double t = 0.5; t < FARTHEST; t = Math.max(t + 0.5, 1.25 * t))
            grid.add(t).add(-t);
        double[] distances = grid.toSortedSet();
        for (int direction : directions) {
            List<List<Place>> quadratures = new ArrayList<>();
            for (int draw = 0; draw < ConditionalLines.DRAWS; draw++) {
                Section section = lines.section(direction, draw, distances, new double[functions]);
                for (int round = 0; round < WALL_ROUNDS; round++) {
                    double[] more = section.besideWalls();
                    if (more.length > 0)
                        section = Section.join(
                                List.of(section, lines.section(direction, draw, more, new double[functions])));
                }
                double[] masses = section.masses();
                double[][] x = lines.points(direction, draw, section.distances());
                List<Place> places = new ArrayList<>();
                for (int i = 0; i < masses.length; i++) {
                    if (masses[i] > 0) places.add(new Place(Lanes.column(x, i), masses[i]));
                }
                quadratures.add(places);
            }
            regions.add(new Region(quadratures, reference));
        }
        return regions;
    }

    private static List<Place> onRidges(PooledModel density, Reference reference) {
        List<Place> places = new ArrayList<>();
        List<Ridge> ridges = Ridge.unlike(reference.ridges(), MOST_RIDGES);
        for (int j = 0; j < ridges.size(); j++) {
            for (Ridge.Point point : ridges.get(j).points()) {
                if (point.radius() > FARTHEST || isCovered(point, ridges.subList(0, j))) continue;
                double logShell = new RidgeWidth(density, density::at, reference.spheres(), point).logShell();
                double mass = Math.log(2) * Math.exp(logShell - reference.logMass());
                if (mass < 1) places.add(new Place(point.x(), mass));
            }
        }
        return places;
    }

    /** Whether an earlier ridge passes on the same side, so that the two may share their mass. */
    private static boolean isCovered(Ridge.Point point, List<Ridge> earlier) {
        return earlier.stream()
                .flatMap(ridge -> ridge.points().stream())
                .anyMatch(other -> other.radius() == point.radius()
                        && Matrices.dot(other.offset(), point.offset()) > point.radius() * point.radius() / 2);
    }
}
