package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.hipparchus.distribution.continuous.TDistribution;
import org.mixrate.math.Statistics;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Burnin;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.Interval;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.Result;
import org.mixrate.result.RunLength;
import org.mixrate.result.Supremum;
import org.mixrate.result.Verdict;

/**
 * Makes one estimate of the results from independent randomisations of a kernel: their mean, with Student's 95% interval
 * plus their own numerical error. A figure that any of them lacks is missing.
 */
final class PooledReplicates {
    private PooledReplicates() {}

    private static <T> Estimate pool(List<T> results, ToDoubleFunction<T> value, ToDoubleFunction<T> error) {
        int count = results.size();
        double mean = results.stream().mapToDouble(value).sum() / count;
        double squares = results.stream()
                .mapToDouble(value)
                .map(v -> (v - mean) * (v - mean))
                .sum();
        double halfWidth = new TDistribution(count - 1).inverseCumulativeProbability(1 - Statistics.LEVEL / 2)
                * Math.sqrt(squares / (count - 1) / count);
        return new Estimate(
                mean, halfWidth + results.stream().mapToDouble(error).max().orElseThrow());
    }

    private static <T> Optional<Estimate> poolEstimates(List<T> results, Function<T, Optional<Estimate>> figure) {
        List<Estimate> all =
                results.stream().map(figure).flatMap(Optional::stream).toList();
        return all.size() < results.size()
                ? Optional.empty()
                : Optional.of(pool(all, Estimate::value, Estimate::error));
    }

    private static <T> Optional<Estimate> poolValues(List<T> results, Function<T, OptionalDouble> figure) {
        return poolEstimates(
                results,
                r -> figure.apply(r).stream().mapToObj(v -> new Estimate(v, 0)).findAny());
    }

    /** The estimate plus this many errors. */
    private static OptionalDouble shifted(Optional<Estimate> estimate, int errors) {
        return estimate.stream()
                .mapToDouble(e -> e.value() + errors * e.error())
                .findAny();
    }

    private static List<Reason> caveats(List<? extends Result> results) {
        List<Reason> caveats = new ArrayList<>(results.stream()
                .flatMap(r -> r.caveats().stream())
                .distinct()
                .limit(6)
                .toList());
        caveats.add(LineChainReason.QUASI_MONTE_CARLO.of(results.size()));
        return caveats;
    }

    /** The first result that failed, or else the first of all. */
    private static <T> T preferring(List<T> results, Predicate<T> failed) {
        return results.stream().filter(failed).findFirst().orElse(results.get(0));
    }

    static Rate rate(List<Rate> rates) {
        Rate first = rates.get(0);
        Rate worst = preferring(rates, r -> r.verdict() == Verdict.UNDECIDED);
        boolean agreed = rates.stream().allMatch(r -> r.verdict() == first.verdict());
        Optional<Estimate> rate = poolValues(rates, Rate::rate).filter(e -> e.value() + e.error() < 1);
        boolean doubtful = !agreed || (first.verdict() == Verdict.GEOMETRIC && rate.isEmpty());
        Reason reason = doubtful && worst.verdict() != Verdict.UNDECIDED
                ? LineRateReason.REPLICATES_DISAGREE_ON_RATE.of()
                : worst.cause();
        return new Rate(
                doubtful ? Verdict.UNDECIDED : first.verdict(),
                reason,
                shifted(rate, 1),
                OptionalDouble.of(Math.max(
                        0, shifted(poolValues(rates, Rate::rateLower), -1).orElse(0))),
                supremum(rates.stream().map(Rate::supW).toList()),
                supremum(rates.stream().map(Rate::supWPointwise).toList()),
                // Other bounds than the first are those of one rule, and have no interval.
                rate.flatMap(e -> first.certificate()
                        .map(c -> c.with(e.value() + e.error(), Optional.empty(), Optional.empty()))),
                rate.map(e -> new Interval(Math.max(0, e.value() - e.error()), e.value() + e.error())),
                Evidence.ESTIMATED,
                caveats(rates));
    }

    private static Supremum supremum(List<Supremum> suprema) {
        Supremum worst = preferring(suprema, s -> s.estimate().isEmpty());
        return new Supremum(worst.kind(), poolEstimates(suprema, Supremum::estimate), worst.at());
    }

    static Profile profile(List<Profile> profiles) {
        List<Profile.Point> points = new ArrayList<>();
        for (Profile.Point point : profiles.get(0).points()) {
            int index = points.size();
            List<Profile.Figures> all = profiles.stream()
                    .flatMap(p -> p.points().get(index).figures().stream())
                    .toList();
            Optional<Profile.Figures> figures = Optional.empty();
            if (all.size() == profiles.size()) {
                Estimate w = pool(all, Profile.Figures::w, Profile.Figures::error);
                Estimate rejection = pool(all, Profile.Figures::rejection, Profile.Figures::error);
                Estimate pointwise = pool(all, Profile.Figures::wPointwise, Profile.Figures::error);
                double error = Math.max(w.error(), Math.max(rejection.error(), pointwise.error()));
                figures = Optional.of(new Profile.Figures(w.value(), pointwise.value(), rejection.value(), error));
            }
            points.add(new Profile.Point(point.x(), figures));
        }
        return new Profile(points, Evidence.ESTIMATED, caveats(profiles));
    }

    /** {@code suprema} is empty unless the infimum is wanted. */
    static Curvature curvature(List<Curvature> curvatures, List<Supremum> suprema) {
        List<Curvature.Entry> pairs = new ArrayList<>();
        for (Curvature.Entry pair : curvatures.get(0).pairs()) {
            int index = pairs.size();
            pairs.add(new Curvature.Entry(
                    pair.x(),
                    pair.y(),
                    poolEstimates(curvatures, c -> c.pairs().get(index).kappa())));
        }
        return new Curvature(
                pairs,
                suprema.isEmpty() ? Optional.empty() : Optional.of(supremum(suprema)),
                Evidence.ESTIMATED,
                caveats(curvatures));
    }

    static Burnin burnin(List<BurninAnalysis.Outcome> outcomes) {
        List<Burnin> all = outcomes.stream().map(BurninAnalysis.Outcome::burnin).toList();
        Burnin first = all.get(0);
        List<Burnin.Point> curve = new ArrayList<>();
        for (Burnin.Point own : first.curve()) {
            List<Burnin.Point> points = all.stream()
                    .flatMap(b -> b.curve().stream())
                    .filter(p -> p.step() == own.step())
                    .toList();
            if (points.size() < all.size()) continue;
            Estimate distance = pool(points, Burnin.Point::distance, Burnin.Point::error);
            curve.add(new Burnin.Point(
                    own.step(),
                    distance.value(),
                    distance.error(),
                    shifted(poolValues(points, Burnin.Point::totalVariation), 0)));
        }
        Optional<Estimate> steps = poolValues(outcomes, BurninAnalysis.Outcome::smoothSteps);
        long halfRange = all.stream()
                .mapToLong(b -> (b.steps().orElse(0) - b.stepsLower().orElse(0) + 1) / 2)
                .max()
                .orElseThrow();
        return new Burnin(
                whole(shifted(steps, 1), halfRange),
                whole(shifted(steps, -1), -halfRange),
                preferring(all, b -> b.steps().isEmpty()).cause(),
                first.start(),
                first.tolerance(),
                curve,
                first.bias(),
                Evidence.ESTIMATED,
                caveats(all));
    }

    private static OptionalLong whole(OptionalDouble steps, long more) {
        return steps.stream()
                .mapToLong(s -> Math.max(0, (long) Math.ceil(s) + more))
                .findAny();
    }

    static RunLength runLength(List<RunLength> all) {
        return new RunLength(
                shifted(poolValues(all, RunLength::steps), 1).stream()
                        .map(Math::ceil)
                        .findAny(),
                poolEstimates(all, RunLength::autocorrelationTime),
                preferring(all, r -> r.steps().isEmpty()).cause(),
                shifted(poolValues(all, RunLength::mean), 0),
                shifted(poolValues(all, RunLength::sd), 0),
                Evidence.ESTIMATED,
                caveats(all));
    }
}
