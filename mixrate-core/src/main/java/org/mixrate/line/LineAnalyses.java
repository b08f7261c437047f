package org.mixrate.line;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.line.kernel.LineKernel;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.update.UpdatePlan;
import org.mixrate.line.weight.CheckedWeight;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Certificate;
import org.mixrate.result.Curvature;
import org.mixrate.result.Inspection;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.RunLength;
import org.mixrate.result.Supremum;

/**
 * Every analysis of one chain. If its quadrature rule is randomised, the first replicate chooses the points, the start
 * and the tolerance, the others answer the same question, and the answers are pooled.
 */
public final class LineAnalyses {
    /** What is found out about a chain once, whatever the threads and the seed. */
    public record Prepared(
            Chain chain, Survey survey, LongFunction<List<LineKernel>> kernels, Optional<UpdatePlan> plan) {
        public static Prepared of(Chain chain) {
            return LineChain.prepare(chain);
        }
    }

    private final List<LineChain> replicates;
    private final LineChain first;
    private @Nullable Rate rate;

    public LineAnalyses(Prepared prepared, long seed, Workers workers, Progress progress) {
        replicates = LineChain.replicates(prepared, seed, workers, progress);
        first = replicates.get(0);
    }

    private boolean isRandomised() {
        return replicates.size() > 1;
    }

    private <T> List<T> afterFirst(T firstResult, Function<LineChain, T> analysis) {
        List<T> results = new ArrayList<>(List.of(firstResult));
        for (LineChain chain : replicates.subList(1, replicates.size())) results.add(analysis.apply(chain));
        return results;
    }

    public synchronized Rate rate() {
        if (rate == null) {
            Rate own = LineRateAnalysis.of(first);
            rate = isRandomised() ? PooledReplicates.rate(afterFirst(own, LineRateAnalysis::of)) : own;
        }
        return rate;
    }

    public Profile profile(double[] points) {
        Profile own = ProfileAnalysis.of(first, points);
        if (!isRandomised()) return own;
        double[] x = Vectors.of(own.points(), Profile.Point::x);
        return PooledReplicates.profile(afterFirst(own, chain -> ProfileAnalysis.of(chain, x)));
    }

    public Curvature curvature(List<Curvature.Pair> asked) {
        Curvature own = CurvatureAnalysis.of(first, asked);
        if (!isRandomised()) return own;
        List<Curvature.Pair> pairs = own.pairs().stream()
                .map(pair -> new Curvature.Pair(pair.x(), pair.y()))
                .toList();
        List<Supremum> suprema = own.supW()
                .map(supW -> afterFirst(supW, chain -> new UnweightedSuprema(chain).supW()))
                .orElse(List.of());
        return PooledReplicates.curvature(afterFirst(own, chain -> CurvatureAnalysis.of(chain, pairs)), suprema);
    }

    public Burnin burnin(Start start, Tolerance tolerance) {
        BurninAnalysis.Outcome own = BurninAnalysis.of(first, start, tolerance);
        if (!isRandomised()) return own.burnin();
        OptionalDouble absolute = own.burnin().tolerance();
        Tolerance settled = absolute.isPresent() ? Tolerance.of(absolute.getAsDouble()) : tolerance;
        return PooledReplicates.burnin(
                afterFirst(own, chain -> BurninAnalysis.of(chain, own.burnin().start(), settled)));
    }

    /** The bound C ρⁿ for the start of this burn-in, from the pair of ρ and C that needs the fewest steps. */
    public Optional<Bound> bound(Burnin burnin) {
        // Without a curve, the start may not have been chosen, and a bias is not known.
        boolean posed = burnin.tolerance().isPresent()
                && !(burnin.start() instanceof Start.FarQuantile)
                && !first.isBiased()
                && first.structure().stationaryLaw().isPresent();
        if (burnin.curve().isEmpty() && !posed) return Optional.empty();
        double tolerance = burnin.tolerance().orElse(0);
        return rate().certificate().stream()
                .flatMap(found -> Stream.concat(Stream.of(found), found.shortRun().stream()))
                .map(certificate -> bound(certificate, burnin))
                .filter(bound -> Double.isFinite(bound.logConstant()))
                .min(Comparator.comparingDouble(bound -> bound.stepsWithin(tolerance)));
    }

    private Bound bound(Certificate certificate, Burnin burnin) {
        CheckedWeight weight = (CheckedWeight) certificate.weight();
        double logConstant = burnin.start() instanceof Start.Point point
                ? weight.logConstant(first.state(point.x()))
                : weight.logConstant(
                        BurninAnalysis.lawOf(burnin.start(), first.survey()).orElseThrow());
        return new Bound(logConstant, certificate.rate(), burnin.bias().orElse(0));
    }

    public RunLength runLength(Observable observable, RunGoal goal) {
        RunLength own = RunLengthAnalysis.of(first, observable, goal);
        // A figure that one rule lacks is missing from the pool, so the other rules would be run in vain.
        if (!isRandomised() || own.mean().isEmpty()) return own;
        return PooledReplicates.runLength(afterFirst(own, chain -> RunLengthAnalysis.of(chain, observable, goal)));
    }

    public Inspection inspect(double[] points) {
        return first.hasTarget()
                ? TargetInspection.of(first.survey(), points)
                : StationaryInspection.of(first, isRandomised());
    }

    public double[] density(double[] points) {
        Optional<PiecewiseLaw> law = first.target();
        DoubleUnaryOperator density = law.isPresent() ? law.get()::density : x -> Double.NaN;
        return Arrays.stream(points)
                .map(first.chain().support()::wrap)
                .map(density)
                .toArray();
    }

    public long panels() {
        return replicates.stream().mapToLong(LineChain::panels).sum();
    }
}
