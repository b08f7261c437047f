package org.mixrate.coupling.moments;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.Spheres;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** Which functions are worth a search of their own, in what order, and which coordinates they depend on. */
final class SearchOrder {
    /** A function's growth is read between these radii, in so many random directions. */
    private static final double NEAR = 64;

    private static final double FAR = 4096;
    private static final int RAYS = 16;

    /** A function that grows faster than this power of the radius is taken to grow exponentially. */
    private static final double POLYNOMIAL = 8;

    /** Arguments are sought at a draw, and at pairs of far points that cover about so many coordinates. */
    private static final int MOST_COORDINATES = 256;

    private static final int MOST_PAIRS = 16;

    /** All the functions: first the most outlying of each family, then the second most, and so on. */
    final List<Integer> ordered;

    /** Those of them that grow fast enough to lack a variance. */
    final List<Integer> growing;

    /** For each function, the coordinates that change it at a draw or far out. */
    final int[][] arguments;

    /** For each function, whether some of those change it only far out. */
    final boolean[] gated;

    /** For each function, a name that the elements of one array share. */
    final List<String> families;

    SearchOrder(StateFunctions functions, List<String> families, Reference reference, long seed) {
        this.families = families;
        ordered = order(functions, families);
        // A ridge with the power p holds a mass of at most r^(d − p) beyond r.
        double least = reference.ridges().stream()
                        .flatMapToDouble(ridge -> ridge.power().stream())
                        .min()
                        .orElse(Double.POSITIVE_INFINITY)
                - functions.kernel.dimension();
        double[] degrees = degrees(functions, reference.spheres(), seed);
        growing = ordered.stream()
                .filter(j ->
                        degrees[j] >= POLYNOMIAL || (degrees[j] > MissingMoment.MARGIN && least < 2 * degrees[j] + 1))
                .toList();
        BitSet[] depends = new BitSet[functions.count()];
        Arrays.setAll(depends, j -> new BitSet());
        int last = functions.draws[0].length - 1;
        addArguments(functions, Lanes.column(functions.draws, 0), Lanes.column(functions.draws, last), depends);
        int[] near = Arrays.stream(depends).mapToInt(BitSet::cardinality).toArray();
        addFarArguments(functions, reference, seed, depends);
        arguments = Arrays.stream(depends).map(own -> own.stream().toArray()).toArray(int[][]::new);
        gated = new boolean[near.length];
        for (int j = 0; j < near.length; j++) gated[j] = arguments[j].length > near[j];
    }

    static List<Integer> order(StateFunctions functions, List<String> families) {
        double[] minusFarthest = new double[functions.count()];
        for (int j = 0; j < minusFarthest.length; j++) {
            for (double value : functions.drawn[j])
                minusFarthest[j] =
                        Math.min(minusFarthest[j], -Math.abs(value - functions.centres[j]) / functions.scales[j]);
        }
        int[] order = Statistics.order(minusFarthest);
        Map<String, Integer> taken = new HashMap<>();
        int[] ranks = new int[order.length];
        for (int j : order) ranks[j] = taken.merge(families.get(j), 1, Integer::sum);
        return Arrays.stream(order)
                .boxed()
                .sorted(Comparator.comparingInt(j -> ranks[j]))
                .toList();
    }

    /** For each function, the power of the radius with which it grows; infinite if it overflows. */
    private static double[] degrees(StateFunctions functions, Spheres spheres, long seed) {
        Streams streams = Streams.of(seed);
        double[][] z = new double[functions.kernel.dimension()][2 * RAYS];
        for (double[] row : z) {
            for (int i = 0; i < RAYS; i++) {
                row[i] = i % 2 == 1 ? -row[i - 1] : NEAR * streams.normal(0);
                row[RAYS + i] = row[i] * FAR / NEAR;
            }
        }
        double[][] sizes = functions.sizes(functions.valuesAt(spheres.points(z)));
        double[] degrees = new double[sizes.length];
        for (int j = 0; j < degrees.length; j++) {
            double near = Arrays.stream(sizes[j], 0, RAYS).max().orElseThrow() + functions.scales[j];
            double far = Arrays.stream(sizes[j], RAYS, 2 * RAYS).max().orElseThrow() + functions.scales[j];
            degrees[j] = Double.isFinite(far / near)
                    ? Math.log(far / near) / Math.log(FAR / NEAR)
                    : Double.POSITIVE_INFINITY;
        }
        return degrees;
    }

    /** Adds those that matter only far out, where a rare branch is taken. */
    private static void addFarArguments(StateFunctions functions, Reference reference, long seed, BitSet[] depends) {
        double[] centre = reference.spheres().centre();
        int pairs = Math.max(1, Math.min(MOST_PAIRS, MOST_COORDINATES / centre.length));
        for (double[] push : FarOffsets.of(centre.length, pairs, seed)) {
            double[] far = Vectors.of(centre.length, k -> centre[k] + push[k] * reference.moments().sd[k]);
            addArguments(functions, far, Lanes.column(functions.draws, 0), depends);
        }
    }

    private static void addArguments(StateFunctions functions, double[] from, double[] to, BitSet[] depends) {
        double[] own = Lanes.column(functions.valuesAt(Lanes.single(from)), 0);
        functions.alongAxes(from, to, (values, k) -> {
            for (int j = 0; j < depends.length; j++) {
                if (Math.abs(values[j] - own[j]) > 0) depends[j].set(k);
            }
        });
    }
}
