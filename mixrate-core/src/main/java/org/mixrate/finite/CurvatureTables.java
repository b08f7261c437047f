package org.mixrate.finite;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.Pairs;
import org.mixrate.finite.curvature.PairCurvatures;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.FiniteReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.finite.FiniteCurvature;

/** Turns curvatures into results by pair and by state. */
public final class CurvatureTables {
    /** A larger error in κ gets a note. The level is chosen by judgement. */
    private static final double NOTABLE = 1e-9;

    private CurvatureTables() {}

    public static FiniteCurvature ofEdges(FiniteChain chain, Workers workers, Progress progress) {
        PairCurvatures curvatures = PairCurvatures.ofEdges(chain, workers, progress);
        return new FiniteCurvature(
                pairs(chain, curvatures),
                nodes(chain, curvatures),
                Arrays.stream(curvatures.values()).min(),
                curvatures.error(),
                notes(chain, curvatures));
    }

    public static FiniteCurvature of(FiniteChain chain, List<List<String>> named, Workers workers, Progress progress) {
        Entries pairs = new Entries(false);
        for (List<String> pair : named) {
            if (pair.size() != 2 || pair.get(0).equals(pair.get(1))) {
                throw new InputException("a pair is two different states; got " + Names.list(pair));
            }
            pairs.add(chain.state(pair.get(0)), chain.state(pair.get(1)), 1);
        }
        PairCurvatures curvatures = PairCurvatures.of(chain, Pairs.of(pairs), workers, progress);
        return new FiniteCurvature(
                pairs(chain, curvatures),
                List.of(),
                OptionalDouble.empty(),
                curvatures.error(),
                notes(chain, curvatures));
    }

    private static List<FiniteCurvature.Pair> pairs(FiniteChain chain, PairCurvatures curvatures) {
        Pairs pairs = curvatures.pairs();
        return view(
                pairs.size(),
                pair -> new FiniteCurvature.Pair(
                        chain.states().get(pairs.first(pair)),
                        chain.states().get(pairs.second(pair)),
                        finite(curvatures.values()[pair])));
    }

    private static List<FiniteCurvature.Node> nodes(FiniteChain chain, PairCurvatures curvatures) {
        int[] edges = new int[chain.size()];
        double[] sum = new double[chain.size()];
        double[] least = Vectors.filled(chain.size(), Double.POSITIVE_INFINITY);
        Pairs pairs = curvatures.pairs();
        for (int end = 0; end < 2 * pairs.size(); end++) {
            int x = end % 2 == 0 ? pairs.first(end / 2) : pairs.second(end / 2);
            edges[x]++;
            sum[x] += curvatures.values()[end / 2];
            least[x] = Math.min(least[x], curvatures.values()[end / 2]);
        }
        return view(
                chain.size(),
                x -> new FiniteCurvature.Node(
                        chain.states().get(x),
                        edges[x],
                        finite(sum[x] / edges[x]),
                        finite(least[x]),
                        chain.transitions().stay(x)));
    }

    private static List<Reason> notes(FiniteChain chain, PairCurvatures curvatures) {
        List<Reason> notes = new ArrayList<>(chain.caveats());
        if (Double.isNaN(Vectors.largest(curvatures.values()))) notes.add(FiniteReason.PAIR_WITHOUT_PATH.of());
        if (curvatures.error() > NOTABLE) notes.add(FiniteReason.ILL_CONDITIONED_TRANSPORT.of(curvatures.error()));
        return notes;
    }

    private static OptionalDouble finite(double value) {
        return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
    }

    private static <T> List<T> view(int size, IntFunction<T> item) {
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return item.apply(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
