package org.mixrate.finite;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.mixrate.chain.InputException;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Names;
import org.mixrate.finite.structure.StationaryLaw;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.reason.FiniteReason;
import org.mixrate.reason.QuantileReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.RunLength;
import org.mixrate.result.RunLengths;

/**
 * The run length of a finite chain, from the Poisson equation. With h = Gf and k = Gh for G = (I − P)⁻¹, the sum of n
 * steps has the variance n τ Var f − 2⟨f, Pk⟩ + 2⟨f, Pⁿ⁺¹k⟩. What follows the first term is at most Var f for a
 * reversible chain, and at most 2 (‖f‖ ‖Pk‖ − ⟨f, Pk⟩) for any.
 */
public final class FiniteRunLengthAnalysis {

    /** A run that its ends lengthen by more than this factor gets a note. It is chosen by judgement. */
    private static final double NOTABLE_LENGTHENING = 1.01;
    /** A sum of probabilities may fall short of its exact value by this much. */
    private static final double ROUNDING = 1e-12;

    private FiniteRunLengthAnalysis() {}

    /** {@code values} holds the observable at each state. */
    public static RunLength of(CommunicatingClasses structure, double[] values, RunGoal goal) {
        FiniteChain chain = structure.chain;

        if (values.length != chain.size())
            throw new InputException(
                    "the observable needs a value for each of the " + Names.count(chain.size(), "state"));
        if (structure.stationary.isEmpty()) return without(structure.whyNoLaw(), structure);
        for (int x : structure.recurrent) {
            if (!Double.isFinite(values[x])) {
                throw new InputException("the observable is " + Numbers.text(values[x]) + " at "
                        + Start.state(chain.states().get(x)));
            }
        }
        StationaryLaw stationary = structure.stationary.get();
        double[] inside = Vectors.pick(values, structure.recurrent);
        if (goal.quantile().isPresent()) return ofQuantile(structure, values, inside, goal);
        OptionalDouble mean = OptionalDouble.of(Matrices.dot(stationary.law(), inside));
        double[] f = stationary.centred(inside);
        // In units of its largest value no square overflows.
        double unit = Vectors.largest(f);
        if (unit > 0) Vectors.scale(f, 1 / unit);
        double variance = stationary.inner(f, f);
        List<Reason> notes = structure.caveats();
        Evidence evidence = stationary.isPoissonExact() ? Evidence.EXACT : Evidence.NUMERICAL;
        if (variance == 0) {
            return new RunLength(
                    OptionalDouble.of(1),
                    Optional.empty(),
                    FiniteReason.CONSTANT_ON_CLOSED_CLASS.of(),
                    mean,
                    OptionalDouble.of(0),
                    evidence,
                    notes);
        }
        Function<double[], Optional<double[]>> poisson = stationary.poisson();
        Optional<double[]> h = poisson.apply(f);
        Optional<Double> edge = structure.matrix.isReversible()
                ? Optional.of(1.0)
                : h.flatMap(poisson).map(k -> endEffects(stationary, f, h.orElseThrow(), k));
        if (h.isEmpty() || edge.isEmpty()) return without(FiniteReason.POISSON_SYSTEM_UNSOLVED.of(), structure);

        double time = Math.max(0, 2 * stationary.inner(f, h.get()) / variance - 1);
        double timeError = stationary.poissonError() * 2 * Math.sqrt(stationary.inner(h.get(), h.get()) / variance);
        double sd = unit * Math.sqrt(variance);
        double steps = RunLengths.steps(time, edge.get(), goal.drawsFor(sd));
        if (!Double.isFinite(steps)) return without(FiniteReason.FINITE_RUN_OVERFLOWS.of(), structure);
        if (steps > NOTABLE_LENGTHENING * RunLengths.steps(time, 1, goal.drawsFor(sd)))
            notes.add(FiniteReason.NONREVERSIBLE_END_EFFECTS.of());
        return new RunLength(
                OptionalDouble.of(steps),
                Optional.of(new Estimate(time, timeError)),
                FiniteReason.POISSON_SYSTEM_SOLVED.of(),
                mean,
                OptionalDouble.of(sd),
                evidence,
                notes);
    }

    /** The bound on the terms that do not grow with n, in units of Var f. */
    private static double endEffects(StationaryLaw stationary, double[] f, double[] h, double[] k) {
        // Pk = k − h.
        Vectors.addTimes(k, -1, h);
        double variance = stationary.inner(f, f);
        return Math.max(1, 2 * (Math.sqrt(variance * stationary.inner(k, k)) - stationary.inner(f, k)) / variance);
    }

    /** Every quantile is an atom, so it has an effective size but no standard error. */
    private static RunLength ofQuantile(
            CommunicatingClasses structure, double[] values, double[] recurrent, RunGoal goal) {
        double[] law = structure.stationary.orElseThrow().law();
        int[] order = Statistics.order(recurrent);
        double probability = goal.quantile().orElseThrow();
        int rank = 0;
        double below = law[order[0]];
        while (rank + 1 < order.length && below < probability - ROUNDING) below += law[order[++rank]];
        double quantile = recurrent[order[rank]];
        RunLength length;
        if (quantile == recurrent[order[order.length - 1]]) {
            length = without(FiniteReason.QUANTILE_IS_LARGEST_VALUE.of(), structure);
        } else if (goal.unit() != RunGoal.Unit.DRAWS) {
            length = without(QuantileReason.QUANTILE_WITHOUT_DENSITY.of("the observable"), structure);
        } else {
            double[] indicator = Vectors.map(values, value -> value <= quantile ? 1 : 0);
            length = of(
                    structure, indicator, RunGoal.effectiveSize(RunLengths.quantileDraws(probability, goal.value())));
            if (length.steps().isPresent())
                length = length.withCaveats(RunLengths.notesOnSize(probability, goal.value()));
        }
        return length.ofQuantile(quantile, OptionalDouble.empty());
    }

    private static RunLength without(Reason reason, CommunicatingClasses structure) {
        return RunLength.none(reason, Evidence.EXACT, structure.caveats());
    }
}
