package org.mixrate.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.hipparchus.distribution.continuous.TDistribution;
import org.mixrate.coupling.draws.Sampling;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;
import org.mixrate.result.Sample;

/**
 * Tests whether two written updates have one stationary law, on the coordinates that they share by name. Each chain
 * gives the means of some bounded functions, which exist whatever the tails. The chains are independent, so the
 * differences between the two updates' chains get a paired t test.
 */
public final class LawCheck {
    /** The nominal level of one test, by Bonferroni's bound over all the functions. */
    private static final double LEVEL = 1e-3;

    /** The draws are those of 64 chains, unless they would hold more than so many numbers. */
    private static final int DRAWS = 64_000;

    private static final int MOST_NUMBERS = 16_000_000;

    /** The dependence within each pair of so many coordinates is tested, and beyond them that between neighbours. */
    private static final int MOST_PAIRED = 40;

    private static final int FUNCTIONS_OF_ONE = 5;

    private LawCheck() {}

    /** The draws to test, for updates of at most this dimension. Empty if the chain was not seen to reach its law. */
    public static Optional<Sample> draw(SpaceChain chain, int dimension, Budget budget) {
        if (chain.reference().doubt().isPresent()) return Optional.empty();
        int draws = Math.max(64, Math.min(DRAWS, MOST_NUMBERS / dimension));
        Sample sample = Sampling.of(chain, Sampling.Method.WRITTEN, Sample.evenCount(draws), budget);
        if (sample.partial()) throw new Budget.Stopped();
        return Optional.of(sample).filter(made -> made.draws().count() > 0);
    }

    /**
     * Where the laws differ most surely, as a clause; empty if no difference was found. The means of a sticky chain are
     * skewed, so that the t test errs more often than its level says. A difference must therefore show again in new draws.
     */
    public static Optional<Reason> difference(
            Sample first, Sample second, Supplier<Optional<Sample>> newFirst, Supplier<Optional<Sample>> newSecond) {
        return difference(first, second)
                .flatMap(found -> newFirst.get())
                .flatMap(ours -> newSecond.get().flatMap(theirs -> difference(ours, theirs)));
    }

    private static Optional<Reason> difference(Sample first, Sample second) {
        List<String> others =
                second.summary().stream().map(Sample.Summary::name).toList();
        List<Sample.Summary> shared = first.summary().stream()
                .filter(one -> others.contains(one.name()))
                .toList();
        List<int[]> pairs = new ArrayList<>();
        for (int k = 1; k < shared.size(); k++) {
            for (int j = k < MOST_PAIRED ? 0 : k - 1; j < k; j++) pairs.add(new int[] {j, k});
        }
        double[][] ours = means(first, shared, pairs);
        double[][] theirs = means(second, shared, pairs);
        int chains = first.draws().chains();
        double[] sizes = new double[ours.length];
        for (int f = 0; f < sizes.length; f++) {
            double[] gaps = new double[chains];
            for (int chain = 0; chain < chains; chain++) gaps[chain] = ours[f][chain] - theirs[f][chain];
            // A mean of so many draws is not known to better than one draw's share, even if no chain shows a spread.
            double error =
                    Math.max(Statistics.standardError(gaps), 1.0 / first.draws().count());
            sizes[f] = Math.abs(Statistics.mean(gaps)) / error;
        }
        if (sizes.length == 0) return Optional.empty();
        double critical = -new TDistribution(chains - 1).inverseCumulativeProbability(LEVEL / 2 / sizes.length);
        int singles = FUNCTIONS_OF_ONE * shared.size();
        int worst = Statistics.largest(Arrays.copyOf(sizes, singles));
        if (sizes[worst] > critical) {
            Sample.Summary one = shared.get(worst / FUNCTIONS_OF_ONE);
            Sample.Summary other = second.summary().get(others.indexOf(one.name()));
            return Optional.of(TuningReason.MARGINS_DIFFER.of(one.name(), quantiles(one), quantiles(other)));
        }
        worst = Statistics.largest(sizes);
        if (!(sizes[worst] > critical)) return Optional.empty();
        int[] pair = pairs.get(worst - singles);
        return Optional.of(TuningReason.DEPENDENCE_DIFFERS.of(
                shared.get(pair[0]).name(), shared.get(pair[1]).name()));
    }

    private static String quantiles(Sample.Summary one) {
        int digits = 3 + (int) Math.max(0, Math.min(9, Math.log10(Math.abs(one.median()) / spread(one))));
        return "(" + Numbers.text(one.q5(), digits) + ", " + Numbers.text(one.median(), digits) + ", "
                + Numbers.text(one.q95(), digits) + ")";
    }

    private static double spread(Sample.Summary one) {
        return one.q95() > one.q5() ? (one.q95() - one.q5()) / 2 : 1;
    }

    /** As {@code [function][chain]}: the side of three quantiles, a bounded score and its square, and its products. */
    private static double[][] means(Sample sample, List<Sample.Summary> shared, List<int[]> pairs) {
        List<String> names = sample.summary().stream().map(Sample.Summary::name).toList();
        int[] columns =
                shared.stream().mapToInt(one -> names.indexOf(one.name())).toArray();
        Sample.Draws draws = sample.draws();
        double[][] means = new double[FUNCTIONS_OF_ONE * shared.size() + pairs.size()][draws.chains()];
        double[] scores = new double[shared.size()];
        for (int chain = 0; chain < draws.chains(); chain++) {
            double[] sums = new double[means.length];
            for (int draw = draws.first(chain); draw < draws.first(chain + 1); draw++) {
                int f = 0;
                for (int k = 0; k < scores.length; k++) {
                    Sample.Summary cuts = shared.get(k);
                    double x = draws.value(draw, columns[k]);
                    scores[k] = Math.max(-1.5, Math.min(1.5, (x - cuts.median()) / spread(cuts)));
                    sums[f++] += Math.signum(x - cuts.q5());
                    sums[f++] += Math.signum(x - cuts.median());
                    sums[f++] += Math.signum(x - cuts.q95());
                    sums[f++] += scores[k];
                    sums[f++] += scores[k] * scores[k];
                }
                for (int[] pair : pairs) sums[f++] += scores[pair[0]] * scores[pair[1]];
            }
            for (int f = 0; f < sums.length; f++)
                means[f][chain] = sums[f] / (draws.first(chain + 1) - draws.first(chain));
        }
        return means;
    }
}
