package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.hipparchus.distribution.continuous.TDistribution;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.RunCheck;

/**
 * The bias of a run's means. After warm-up a chain X is a fixed kernel that keeps the target, so a chain Y with the same
 * kernel and random numbers that starts at a reference draw is stationary. The mean of f(Xₜ) − f(Yₜ) over the draws then has
 * the bias as its expectation, and the mean of its absolute value bounds it. Both lose their noise as the pairs meet.
 */
final class StartupBias {

    /** A pair this close, in standard deviations, has met. */
    private static final double MET = 1e-6;

    /** Such a pair can still part, with a chance of the order of its distance. This allows for that a thousand times over. */
    private static final double ALLOWANCE = 1e-3;

    /** The stationary chain of a pair. */
    private final class Partner extends PausedChain {
        final StanChain leader;
        final List<double[]> states = new ArrayList<>();
        boolean met;

        Partner(StanChain leader, States starts, int lane) {
            super(starts.x.length);
            this.leader = leader;
            place(starts, lane);
            tree.setMetric(Whitening.of(leader.metric));
            begin();
        }

        private void begin() {
            tree.begin(leader.step, runs.settings.maxDepth(), leader.keyOfDraw(states.size()));
        }

        @Override
        boolean afterTree() {
            states.add(tree.x().clone());
            met = distance(states.size() - 1) < MET;
            if (met || states.size() == leader.draws.size()) return false;
            begin();
            return true;
        }

        double distance(int draw) {
            return draw < states.size()
                    ? reference.distance(leader.draws.get(draw).x(), states.get(draw))
                    : 0;
        }
    }

    private final ChainSet runs;
    private final ReferenceLaw reference;
    private final OutputReader reader;
    private final List<String> names;
    private final double[][] referenceValues;
    private final Map<Integer, Partner> partners = new TreeMap<>();

    /** As {@code [quantity][chain]}: the mean over the draws of f(X) − f(Y), and of its absolute value. */
    private final double[][] signed;

    private final double[][] absolute;

    /** Of these parameters, which have a variance, and of the coordinates. */
    static RunCheck.Bias of(
            PooledModel model,
            List<String> parameters,
            ChainSet runs,
            Set<Integer> failed,
            ReferenceLaw reference,
            Budget budget) {
        StartupBias bias = new StartupBias(model, parameters, runs, reference);
        bias.couple(model, failed, budget);
        budget.workers().forEach(runs.chains.size(), bias::compare);
        return bias.limits(failed.size());
    }

    private StartupBias(PooledModel model, List<String> parameters, ChainSet runs, ReferenceLaw reference) {
        this.runs = runs;
        this.reference = reference;
        reader = new OutputReader(model, parameters);
        names = Stream.concat(parameters.stream(), model.model().labels().stream())
                .toList();
        referenceValues = reader.withCoordinates(List.of(Matrices.transpose(reference.draws)));
        signed = new double[names.size()][runs.chains.size()];
        absolute = new double[names.size()][runs.chains.size()];
    }

    /** A chain that failed gets no partner, since its kernel may be too slow to follow. */
    private void couple(PooledModel model, Set<Integer> failed, Budget budget) {
        double[][] x = new double[model.dimension()][runs.chains.size()];
        Lanes.copy(reference.draws, 0, x, 0, Math.min(x[0].length, reference.draws[0].length));
        States starts = model.at(x);
        int lane = 0;
        for (int i = 0; i < runs.chains.size(); i++) {
            if (!runs.chains.get(i).isComplete()) continue;
            if (!failed.contains(i)) partners.put(i, new Partner(runs.chains.get(i), starts, lane));
            lane++;
        }
        List<Partner> all = List.copyOf(partners.values());
        for (long spent = 0; spent < runs.spent() && !all.stream().allMatch(Partner::isFinished); ) {
            budget.progress().report("coupling " + all.size() + " chains to stationary ones");
            spent += PausedChain.round(all, model, budget);
        }
        partners.values().removeIf(partner -> partner.states.isEmpty());
    }

    /** A chain without a partner is compared with the reference's mean. */
    private void compare(int i) {
        StanChain chain = runs.chains.get(i);
        Partner partner = partners.get(i);
        List<double[]> own = chain.draws.isEmpty() ? List.of(chain.tree.x()) : chain.states();
        int count = partner == null ? own.size() : partner.states.size();
        double[][] values = reader.withCoordinates(own.subList(0, count));
        double[][] others = partner == null ? referenceValues : reader.withCoordinates(partner.states);
        int whole = partner != null && partner.met ? runs.settings.drawsPerChain() : count;
        for (int k = 0; k < names.size(); k++) {
            double centre = partner == null ? Statistics.mean(others[k]) : 0;
            for (int t = 0; t < count; t++) {
                double gap = values[k][t] - (partner == null ? centre : others[k][t]);
                signed[k][i] += gap / whole;
                absolute[k][i] += Math.abs(gap) / whole;
            }
        }
    }

    /**
     * The upper limit needs to hold only for the quantity whose bias is truly largest, and is the lesser of two 97.5% limits.
     * The lower one must hold for all quantities at once.
     */
    private RunCheck.Bias limits(int failures) {
        int draws = referenceValues[0].length;
        double widening = Math.sqrt(2) * InverseErfc.value(Statistics.LEVEL / names.size()) / Statistics.TWO_SIDED;
        // The spread of few chains is itself uncertain, and among many quantities some will seem to have almost none.
        TDistribution student = new TDistribution(runs.chains.size() - 1);
        double single = -student.inverseCumulativeProbability(Statistics.LEVEL / 2);
        double joint = -student.inverseCumulativeProbability(Statistics.LEVEL / 2 / names.size());
        double centreError = Statistics.TWO_SIDED * failures / runs.chains.size() / Math.sqrt(draws);
        double[] upper = new double[names.size()];
        double[] lower = new double[names.size()];
        for (int k = 0; k < upper.length; k++) {
            double variance = Statistics.variance(referenceValues[k]);
            if (variance == 0) continue;
            double sd = Math.sqrt(variance);
            double[] squares = DoubleStream.of(Statistics.less(referenceValues[k], Statistics.mean(referenceValues[k])))
                    .map(gap -> gap * gap)
                    .toArray();
            double sdFactor = Math.sqrt(1 + Statistics.halfWidth(squares) / variance);
            double size = Math.abs(Statistics.mean(signed[k])) / sd;
            double error = halfWidth(signed[k], single) / sd + centreError;
            double bound = (Statistics.mean(absolute[k]) + halfWidth(absolute[k], single)) / sd;
            upper[k] = Math.min(size + error, bound) * sdFactor + ALLOWANCE;
            double jointError = Math.max(widening * error, joint * Statistics.standardError(signed[k]) / sd);
            lower[k] = Math.max(0, size - jointError) / sdFactor;
        }
        int shown = Statistics.largest(lower);
        int worst = Statistics.largest(upper);
        boolean bounded = reference.isIndependent()
                && partners.size() == runs.chains.size()
                && partners.values().stream().allMatch(partner -> partner.met);
        return new RunCheck.Bias(
                upper[worst], lower[shown], names.get(lower[shown] > 0 ? shown : worst), bounded, distances());
    }

    private static double halfWidth(double[] values, double score) {
        return Math.max(Statistics.halfWidth(values), score * Statistics.standardError(values));
    }

    /** As far as every pair that has not met was followed. */
    private List<Double> distances() {
        int longest = partners.values().stream()
                .mapToInt(partner -> partner.states.size())
                .max()
                .orElse(0);
        int length = partners.values().stream()
                .filter(partner -> !partner.met)
                .mapToInt(partner -> partner.states.size())
                .min()
                .orElse(longest);
        return IntStream.range(0, length)
                .mapToObj(draw -> partners.values().stream()
                        .mapToDouble(partner -> partner.distance(draw))
                        .average()
                        .orElseThrow())
                .toList();
    }
}
