package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.mixrate.chain.InputException;
import org.mixrate.chain.RunGoal;
import org.mixrate.coupling.pilot.Equilibration;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Numbers;
import org.mixrate.math.RunLengths;
import org.mixrate.math.TailShape;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.SpaceRunLength.Omitted;
import org.mixrate.result.SpaceRunLength.Row;

/**
 * Run lengths for quantiles in R^d. One run finds each quantile and the density there, and {@link MeanRunLength} then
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

    private final SpaceChain chain;
    private final Observables readout;
    private final RunGoal goal;
    private final double probability;
    private final Budget budget;
    private final Ensemble ensemble;
    private final List<Omitted> omitted = new ArrayList<>();

    /**
     * A function whose quantile was found.
     *
     * @param spread see {@link RunLengths#quantileSpread}; NaN where the law has no density
     * @param draws the effective size that its indicator needs
     */
    private record Found(int function, double quantile, double spread, double draws) {}

    SampleQuantileRunLength(SpaceChain chain, Observables readout, RunGoal goal, Budget budget) {
        this.chain = chain;
        this.readout = readout;
        this.goal = goal;
        this.budget = budget;
        probability = goal.quantile().orElseThrow();
        ensemble = chain.ensemble(MeanRunLength.chains(chain, Precision.FULL), budget.branch(1));
    }

    SpaceRunLength answer() {
        List<String> notes = chain.reference().notes();
        Map<String, String> lacks = goal.unit() == RunGoal.Unit.SD
                ? new UnseenVariance(chain, readout, budget.branch(-1)).lacks()
                : Map.of();
        double[][] values = draw();
        if (ensemble.hasEscaped()) return MeanRunLength.none(Equilibration.ESCAPE, readout, false, notes);
        Map<String, Found> found = new LinkedHashMap<>();
        for (int j = 0; j < values.length; j++) {
            String lack = lacks.get(readout.names().get(j));
            if (lack != null) omit(j, RunLengths.withoutSd(lack), true);
            else judge(j, values[j], found);
        }
        if (found.isEmpty()) return MeanRunLength.summary(List.of(), omitted, "", false, notes);

        double most = found.values().stream().mapToDouble(Found::draws).max().orElseThrow();
        SpaceRunLength times = MeanRunLength.ofMeans(
                chain,
                indicators(found),
                RunGoal.effectiveSize(Math.min(most, RunGoal.MOST_DRAWS)),
                Precision.FULL,
                budget.withBudget(Math.max(budget.evaluations() / 2, budget.evaluations() - ensemble.spent())));
        if (times.rows().isEmpty() && omitted.isEmpty())
            return MeanRunLength.none(times.longest().reason(), readout, times.partial(), times.notes());
        List<Row> rows = new ArrayList<>();
        for (Row row : times.rows()) {
            Found own = Objects.requireNonNull(found.remove(row.label()));
            String name = readout.names().get(own.function());
            Estimate time = row.autocorrelationTime();
            double steps = RunLengths.steps(time.value() + time.error(), 1, own.draws());
            rows.add(new Row(readout.key(name), name, steps, time, own.quantile(), own.spread()));
        }
        for (Omitted other : times.omitted())
            omit(Objects.requireNonNull(found.remove(other.label())).function(), other.reason(), other.inherent());
        for (Found rest : found.values())
            omit(
                    rest.function(),
                    times.rows().isEmpty() ? times.longest().reason() : "no draw fell beyond that quantile",
                    false);
        List<String> allNotes = new ArrayList<>(times.notes());
        if (goal.unit() == RunGoal.Unit.DRAWS && !rows.isEmpty())
            allNotes.addAll(RunLengths.notesOnSize(probability, goal.value()));
        return MeanRunLength.summary(
                rows,
                omitted,
                "that is the 95% upper limit from the density at the quantile and the autocorrelation time of its indicator",
                times.partial(),
                allNotes);
    }

    /** The functions' values, as {@code [function][look * chains + chain]}, for up to half the budget. */
    private double[][] draw() {
        long room = Math.max(
                1, budget.evaluations() / 2 / ensemble.size() / chain.kernel().work());
        int count = readout.names().size();
        int looks = (int) Math.max(1, Math.min(room / 4, Math.min(MOST_LOOKS, MOST_VALUES / count / ensemble.size())));
        double[][] values = new double[count][looks * ensemble.size()];
        double before = Double.POSITIVE_INFINITY;
        for (int stride = 1; ; ) {
            budget.progress()
                    .report("finding the quantiles, after " + Numbers.count(ensemble.spent()) + " "
                            + chain.evaluations());
            ensemble.run(chain.kernel(), looks, stride, (first, lanes) -> {
                Function<Batch, double[][]> reader = readout.reader(lanes);
                return (look, batch, sameFirst, sameLanes) ->
                        Lanes.copy(reader.apply(batch), 0, values, look * ensemble.size() + first, lanes);
            });
            if (ensemble.hasEscaped()) return values;
            room -= (long) looks * stride;
            double error = 0;
            boolean valley = false;
            for (int j = 0; j < count; j++) {
                if (Arrays.stream(values[j]).anyMatch(Double::isNaN))
                    throw new InputException(readout.names().get(j) + " is not a number at every draw");
                DrawnQuantile drawn = new DrawnQuantile(values[j], ensemble.size(), probability);
                if (!drawn.isLargest()) error = Math.max(error, drawn.tailError());
                valley |= goal.unit() != RunGoal.Unit.DRAWS && drawn.isStillRising() && drawn.isSmooth();
            }
            long next = Math.min(4L * stride, room / looks);
            // Four times the steps halve the error while draws are dependent, and do nothing once they are not.
            boolean independent = error > 0.8 * before && error < UNSETTLED / 4;
            if ((error < GOAL && !valley) || independent || next < 2L * stride || next > 1 << 20) return values;
            before = error;
            stride = (int) next;
        }
    }

    /** Adds the function to those found, under its indicator's name, or omits it. */
    private void judge(int function, double[] values, Map<String, Found> found) {
        String name = readout.names().get(function);
        DrawnQuantile drawn = new DrawnQuantile(values, ensemble.size(), probability);
        boolean bySize = goal.unit() == RunGoal.Unit.DRAWS;
        boolean inSd = goal.unit() == RunGoal.Unit.SD;
        double doubt = bySize ? drawn.tailError() : Math.hypot(drawn.sparsityError(), inSd ? drawn.sdError() : 0);
        if (drawn.isLargest()) {
            omit(function, "no draw of " + name + " was above that quantile", false);
        } else if (inSd && TailShape.upperLimit(values, 2) > 0.5) {
            omit(
                    function,
                    RunLengths.withoutSd(name + " has so heavy a tail that its variance may be infinite"),
                    false);
        } else if (!(doubt < UNSETTLED)) {
            omit(
                    function,
                    "too few draws of " + name + " came near that quantile within " + chain.limit(budget),
                    false);
        } else if (!bySize && !drawn.isSmooth()) {
            omit(function, name + RunLengths.NO_DENSITY, true);
        } else {
            double draws = bySize
                    ? RunLengths.quantileDraws(probability, goal.value())
                    : RunLengths.quantileDraws(
                            probability,
                            drawn.sparsity() / (1 - doubt),
                            goal.errorFor(drawn.sd()),
                            drawn::at,
                            drawn.reach);
            if (!bySize && !drawn.resolves(draws)) {
                omit(
                        function,
                        "the draws of " + name + " thin out towards that quantile, as in a valley, and too few came"
                                + " near it to give the density for so small an error",
                        false);
                return;
            }
            double spread = drawn.isSmooth() ? RunLengths.quantileSpread(probability, drawn.sparsity()) : Double.NaN;
            found.put(name + " <= " + Numbers.text(drawn.value, 4), new Found(function, drawn.value, spread, draws));
        }
    }

    private void omit(int function, String reason, boolean inherent) {
        String name = readout.names().get(function);
        omitted.add(new Omitted(readout.key(name), name, reason, inherent));
    }

    private Observables indicators(Map<String, Found> found) {
        List<String> names = List.copyOf(found.keySet());
        List<Found> all = List.copyOf(found.values());
        return new Observables() {
            @Override
            public List<String> names() {
                return names;
            }

            @Override
            public Function<Batch, double[][]> reader(int lanes) {
                Function<Batch, double[][]> functions = readout.reader(lanes);
                double[][] rows = new double[all.size()][lanes];
                return batch -> {
                    double[][] values = functions.apply(batch);
                    for (int j = 0; j < rows.length; j++)
                        markBelow(
                                lanes, values[all.get(j).function()], all.get(j).quantile(), rows[j]);
                    return rows;
                };
            }
        };
    }

    private static void markBelow(int lanes, double[] values, double level, double[] marks) {
        for (int i = 0; i < lanes; i++) marks[i] = values[i] <= level ? 1 : 0;
    }
}
