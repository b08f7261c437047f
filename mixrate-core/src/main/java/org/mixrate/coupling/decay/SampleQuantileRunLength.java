package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.RunGoal;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.math.TailShape;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.AutocorrelationReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.QuantileReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Estimate;
import org.mixrate.result.RunLengths;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.SpaceRunLength.Omitted;
import org.mixrate.result.SpaceRunLength.Row;

/**
 * Run lengths for quantiles in R^d. One run finds each quantile and the density there, and a {@link BatchMeansRun} then
 * measures the τ of its indicator. The steps take the 95% limits of both.
 */
final class SampleQuantileRunLength {
    /** The most values that are kept, of all the functions together. */
    private static final int MOST_VALUES = 1 << 22;

    private static final int MOST_LOOKS = 2048;

    /** Draws are thinned further until the density has this relative error and any valley is resolved, or thinning no longer helps. */
    private static final double GOAL = 0.03;

    /** With a larger relative error the density rests on about 50 independent draws or fewer, and is not used. */
    private static final double UNSETTLED = 0.35;

    /**
     * Four times the stride halves the error while draws are dependent. If it leaves more than this share, they are
     * independent.
     */
    private static final double LEAST_GAIN = 0.8;

    /**
     * If the values that fit in memory have fewer than this in the tail, the density's error is above 10% however they
     * are thinned. Later rounds then keep more draws of the tail alone.
     */
    private static final double FEW_IN_TAIL = 1000;

    /**
     * Such a round keeps at least so many times the tail's probability, which covers the range of the sample quantile.
     */
    private static final double TAIL_MARGIN = 8;

    private static final int LONGEST_STRIDE = 1 << 20;

    private final SpaceChain chain;
    private final Observables observables;
    private final RunGoal goal;
    private final double probability;
    private final Budget budget;
    private final Ensemble ensemble;
    private final List<Omitted> omitted = new ArrayList<>();

    /** For each function, the censored draws of the last round; empty if that round kept only thinned draws. */
    private List<DrawnQuantile.Draws> tails = List.of();

    /**
     * A function whose quantile was found.
     *
     * @param spread see {@link RunLengths#quantileSpread}; NaN where the law has no density
     * @param draws the effective size that its indicator needs
     */
    private record Found(int function, double quantile, double spread, double draws) {}

    SampleQuantileRunLength(SpaceChain chain, Observables observables, RunGoal goal, Budget budget) {
        this.chain = chain;
        this.observables = observables;
        this.goal = goal;
        this.budget = budget;
        probability = goal.quantile().orElseThrow();
        ensemble = chain.ensemble(BatchMeansRun.chains(chain, Precision.FULL), budget.branch(1));
    }

    SpaceRunLength answer() {
        List<Reason> notes = chain.reference().notes();
        Map<String, Reason> lacks = goal.unit() == RunGoal.Unit.SD
                ? new UnseenVariance(chain, observables, budget.branch(-1)).lacks()
                : Map.of();
        double[][] values = draw();
        if (ensemble.hasEscaped())
            return SpaceRunLengthAnalysis.none(PilotReason.CHAINS_ESCAPED.of(), observables, false, notes);
        Map<String, Found> found = new LinkedHashMap<>();
        for (int j = 0; j < values.length; j++) {
            Reason lack = lacks.get(observables.names().get(j));
            if (lack != null) omit(j, withoutSd(lack), true);
            else judge(j, values[j], found);
        }
        if (found.isEmpty())
            return SpaceRunLengthAnalysis.summary(
                    List.of(), omitted, omitted.get(0).cause(), false, notes);

        double most = found.values().stream().mapToDouble(Found::draws).max().orElseThrow();
        SpaceRunLength times = BatchMeansRun.of(
                chain,
                indicators(found),
                RunGoal.effectiveSize(Math.min(most, RunGoal.MOST_DRAWS)),
                Precision.FULL,
                budget.withBudget(Math.max(budget.evaluations() / 2, budget.evaluations() - ensemble.spent())));
        if (times.rows().isEmpty() && omitted.isEmpty())
            return SpaceRunLengthAnalysis.none(times.longest().cause(), observables, times.partial(), times.caveats());
        List<Row> rows = new ArrayList<>();
        for (Row row : times.rows()) {
            Found own = Objects.requireNonNull(found.remove(row.label()));
            String name = observables.names().get(own.function());
            Estimate time = row.autocorrelationTime();
            double steps = RunLengths.steps(time.value() + time.error(), 1, own.draws());
            rows.add(new Row(observables.key(name), name, steps, time, own.quantile(), own.spread()));
        }
        for (Omitted other : times.omitted())
            omit(Objects.requireNonNull(found.remove(other.label())).function(), other.cause(), other.inherent());
        for (Found rest : found.values())
            omit(
                    rest.function(),
                    times.rows().isEmpty()
                            ? times.longest().cause()
                            : AutocorrelationReason.NO_DRAW_BEYOND_QUANTILE.of(),
                    false);
        List<Reason> allNotes = new ArrayList<>(times.caveats());
        if (goal.unit() == RunGoal.Unit.DRAWS && !rows.isEmpty())
            allNotes.addAll(RunLengths.notesOnSize(probability, goal.value()));
        return SpaceRunLengthAnalysis.summary(
                rows, omitted, AutocorrelationReason.SAMPLE_QUANTILE_LIMIT.of(), times.partial(), allNotes);
    }

    /** The functions' values, as {@code [function][look * chains + chain]}, for up to half the budget. */
    private double[][] draw() {
        long room = Math.max(
                1, budget.evaluations() / 2 / ensemble.size() / chain.kernel().work());
        int count = observables.names().size();
        int looks = (int) Math.max(1, Math.min(room / 4, Math.min(MOST_LOOKS, MOST_VALUES / count / ensemble.size())));
        double[][] values = new double[count][looks * ensemble.size()];
        double tail = Math.min(probability, 1 - probability);
        int mostOversampling = tail * values[0].length < FEW_IN_TAIL
                ? (int) Math.min(1 / (TAIL_MARGIN * tail), LONGEST_STRIDE / 2)
                : 1;
        double[] cutoffs = new double[count];
        double before = Double.POSITIVE_INFINITY;
        for (int stride = 1, oversampling = 1; ; ) {
            budget.progress()
                    .report("finding the quantiles, after " + Numbers.count(ensemble.spent()) + " "
                            + chain.traits().evaluations());
            round(values, stride, oversampling, cutoffs);
            if (ensemble.hasEscaped()) return values;
            room -= (long) looks * stride;
            long next = Math.min(4L * stride, room / looks);
            oversampling = (int) Math.max(1, Math.min(next, mostOversampling));
            double error = 0;
            boolean valley = false;
            for (int j = 0; j < count; j++) {
                if (Arrays.stream(values[j]).anyMatch(Double::isNaN))
                    throw new InputException(observables.names().get(j) + " is not a number at every draw");
                DrawnQuantile drawn = quantile(j, values[j]);
                cutoffs[j] = drawn.at(probability < 0.5 ? 1.0 / oversampling : 1 - 1.0 / oversampling);
                if (!drawn.isLargest()) error = Math.max(error, drawn.tailError());
                valley |= goal.unit() != RunGoal.Unit.DRAWS && drawn.isStillRising() && drawn.isSmooth();
            }
            boolean independent = error > LEAST_GAIN * before && error < UNSETTLED / 4;
            if ((error < GOAL && !valley) || independent || next < 2L * stride || next > LONGEST_STRIDE) return values;
            before = error;
            stride = (int) next;
        }
    }

    /**
     * Fills the values with draws about a stride apart. Among {@code oversampling} times as many draws, it keeps those
     * beyond the cutoffs.
     */
    private void round(double[][] values, int stride, int oversampling, double[] cutoffs) {
        int chains = ensemble.size();
        int looks = values[0].length / chains * oversampling;
        int side = probability < 0.5 ? -1 : 1;
        DoubleList[][] beyond = new DoubleList[oversampling > 1 ? values.length : 0][chains];
        for (DoubleList[] lists : beyond) Arrays.setAll(lists, i -> new DoubleList());
        ensemble.run(chain.kernel(), looks, stride / oversampling, (first, lanes) -> {
            Function<Batch, double[][]> reader = observables.reader(lanes);
            return (look, batch, sameFirst, sameLanes) -> {
                double[][] rows = reader.apply(batch);
                if (look % oversampling == 0) Lanes.copy(rows, 0, values, look / oversampling * chains + first, lanes);
                for (int j = 0; j < beyond.length; j++) {
                    for (int i = 0; i < lanes; i++) {
                        if (side * rows[j][i] > side * cutoffs[j]) beyond[j][first + i].add(rows[j][i]);
                    }
                }
            };
        });
        tails = IntStream.range(0, beyond.length)
                .mapToObj(j -> new DrawnQuantile.Draws(
                        Arrays.stream(beyond[j]).map(DoubleList::toArray).toArray(double[][]::new), looks, cutoffs[j]))
                .toList();
    }

    private DrawnQuantile quantile(int function, double[] values) {
        return new DrawnQuantile(
                tails.isEmpty() ? DrawnQuantile.Draws.of(values, ensemble.size()) : tails.get(function), probability);
    }

    /** Half the relative 95% interval of the standard deviation. */
    private double sdError(double[] values) {
        double mean = Statistics.mean(values);
        return DrawnQuantile.Draws.of(values, ensemble.size()).relativeError(draw -> (draw - mean) * (draw - mean)) / 2;
    }

    /** Adds the function to those found, under its indicator's name, or omits it. */
    private void judge(int function, double[] values, Map<String, Found> found) {
        String name = observables.names().get(function);
        DrawnQuantile drawn = quantile(function, values);
        boolean bySize = goal.unit() == RunGoal.Unit.DRAWS;
        boolean inSd = goal.unit() == RunGoal.Unit.SD;
        double relativeError =
                bySize ? drawn.tailError() : Math.hypot(drawn.sparsityError(), inSd ? sdError(values) : 0);
        if (drawn.isLargest()) {
            omit(function, AutocorrelationReason.NO_DRAW_ABOVE_QUANTILE.of(name), false);
        } else if (inSd && TailShape.mayLackVariance(values)) {
            omit(function, withoutSd(AutocorrelationReason.HEAVY_TAILED_VALUES.of(name)), false);
        } else if (!(relativeError < UNSETTLED)) {
            omit(function, AutocorrelationReason.FEW_DRAWS_NEAR_QUANTILE.of(name, chain.limit(budget)), false);
        } else if (!bySize && !drawn.isSmooth()) {
            omit(function, QuantileReason.QUANTILE_WITHOUT_DENSITY.of(name), true);
        } else {
            double draws = RunLengths.quantileDraws(probability, goal.value());
            if (!bySize) {
                double error = goal.errorFor(Math.sqrt(Statistics.variance(values))) * (1 - relativeError);
                draws = RunLengths.quantileDraws(probability, drawn.sparsity(), error, drawn::at, drawn.reach);
            }
            if (!bySize && !drawn.resolves(draws)) {
                omit(function, AutocorrelationReason.VALLEY_AT_SAMPLE_QUANTILE.of(name), false);
                return;
            }
            double spread = drawn.isSmooth() ? RunLengths.quantileSpread(probability, drawn.sparsity()) : Double.NaN;
            found.put(name + " <= " + Numbers.text(drawn.value, 4), new Found(function, drawn.value, spread, draws));
        }
    }

    private static Reason withoutSd(Reason cause) {
        return QuantileReason.QUANTILE_ERROR_WITHOUT_SD.of(cause);
    }

    private void omit(int function, Reason reason, boolean inherent) {
        String name = observables.names().get(function);
        omitted.add(new Omitted(observables.key(name), name, reason, inherent));
    }

    private Observables indicators(Map<String, Found> found) {
        List<Found> all = List.copyOf(found.values());
        return new Observables(List.copyOf(found.keySet()), lanes -> {
            double[][] rows = new double[all.size()][lanes];
            return observables.reader(lanes).andThen(values -> {
                for (int j = 0; j < rows.length; j++)
                    markBelow(lanes, values[all.get(j).function()], all.get(j).quantile(), rows[j]);
                return rows;
            });
        });
    }

    private static void markBelow(int lanes, double[] values, double level, double[] marks) {
        for (int i = 0; i < lanes; i++) marks[i] = values[i] <= level ? 1 : 0;
    }
}
