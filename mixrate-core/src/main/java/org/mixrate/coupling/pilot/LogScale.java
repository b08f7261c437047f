package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * A coordinate that is the logarithm of a scale, and a direction along it.
 *
 * @param unit the signed move of the coordinate that multiplies or divides the scale by e
 */
public record LogScale(int coordinate, double unit) {
    /** Growth is read between this distance and twice as far, on the unconstrained scale. */
    public static final double REACH = 8;

    /** Over that interval exp(x / 2) grows by e⁴, and a power only if its degree is about 6. */
    public static final double EXPONENTIAL = 4;

    /** They are sought among so many coordinates: those of the smallest variables first, and among them the widest. */
    private static final int MOST_TRIED = 512;

    /** A neck away from the origin takes a search, which only so many of the first get. */
    private static final int MOST_SEARCHED = 16;

    /**
     * The coordinates along which log π falls exponentially, as it does with the square of a non-centred scale as
     * that grows, and with the inverse square of a centred one as it shrinks. Student effects fall only like a power, so a
     * transformed coordinate with a neck counts too. The search ends once it has found so many coordinates.
     */
    public static List<LogScale> inDensity(
            PooledModel density, double[] centre, double[] spreads, int most, Predicate<LogScale> wanted) {
        List<LogScale> scales = new ArrayList<>();
        List<String> names = density.model().coordinates();
        List<String> labels = density.model().labels();
        Map<String, Long> sizes =
                names.stream().collect(Collectors.groupingBy(GeneratedQuantities::variable, Collectors.counting()));
        List<Integer> tried = Statistics.descending(spreads)
                .boxed()
                .sorted(Comparator.comparingLong(
                        k -> sizes.getOrDefault(GeneratedQuantities.variable(names.get(k)), 0L)))
                .limit(MOST_TRIED)
                .toList();
        int searched = 0;
        for (int k : tried) {
            if (scales.stream().map(LogScale::coordinate).distinct().count() == most) break;
            double[][] x = Lanes.repeated(centre, 5);
            Arrays.setAll(x[k], lane -> centre[k] + (lane - 2) * REACH);
            States line = density.at(x);
            double[] heights = line.logDensity;
            List<LogScale> own = new ArrayList<>();
            for (int side : new int[] {-1, 1}) {
                double growth = Math.log((heights[2] - heights[2 + 2 * side]) / (heights[2] - heights[2 + side]));
                // A parabola whose top lies on the way can give either ratio by chance, but not both.
                double steepening = Math.log(line.gradient[k][2 + 2 * side] / line.gradient[k][2 + side]);
                if (growth > EXPONENTIAL && Double.isFinite(growth) && steepening > EXPONENTIAL / 2)
                    own.add(new LogScale(k, side * 2 * REACH / growth));
            }
            if (!labels.get(k).equals(names.get(k))) {
                boolean searching = searched++ < MOST_SEARCHED;
                for (int side : new int[] {-1, 1}) {
                    List<LogScale> plain = List.of(new LogScale(k, side));
                    if (own.stream().anyMatch(plain.get(0)::runsWith)) continue;
                    Neck neck = searching
                            ? Neck.of(density, plain, plain, centre, spreads)
                            : Neck.atOrigin(density, plain, plain, centre);
                    if (neck.risesFrom(0)) own.addAll(side < 0 ? 0 : own.size(), plain);
                }
            }
            own.stream().filter(wanted).forEach(scales::add);
        }
        return scales;
    }

    /** The same as {@link #moved(double[], double)}, for all of these scales. */
    static double[] moved(List<LogScale> scales, double[] x, double power) {
        double[] moved = x;
        for (LogScale scale : scales) moved = scale.moved(moved, power);
        return moved;
    }

    /** The point whose scale is e to this power times that of x, in this direction. */
    public double[] moved(double[] x, double power) {
        return Lanes.with(x, coordinate, x[coordinate] + power * unit);
    }

    /** Whether the other is the same coordinate in the same direction. */
    public boolean runsWith(LogScale other) {
        return coordinate == other.coordinate && unit * other.unit > 0;
    }
}
