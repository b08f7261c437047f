package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.tape.Tape;
import org.mixrate.lang.value.Elementwise;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Tensor;

/**
 * Repeats a recorded update for a second chain, the follower, with each draw coupled to the leader's by its own law.
 *
 * <ul>
 *   <li>The noise t of a Metropolis proposal gets the reflection-maximal coupling (Bou-Rabee, Eberle and Zimmer 2020).
 *       With δ the shift that makes the two proposals equal, the follower takes t + δ with the chance min(1, p(t + δ) /
 *       p(t)), and else the mirror image of t. That has the law p for any δ that does not depend on t, so it does not
 *       matter that δ is exact only where the proposal is linear in t.
 *   <li>Where each chain proposes the other's value of an int, the two meet only if just one accepts. The follower's
 *       test then takes minus the leader's score.
 *   <li>A categorical draw is coupled maximally.
 *   <li>Every other draw takes the leader's score. That is the closest coupling in W1, and for a coin it is maximal.
 * </ul>
 */
final class PairedUpdate {
    /** The change of t over which a proposal's slope is read. */
    private static final double PROBE = 0x1p-10;

    private static final Tensor ZERO = Tensor.literal(0, false);
    private static final ScalarFunction SUM = new ScalarFunction("f(a, b) = a + b");
    private static final ScalarFunction PLUS_PRODUCT = new ScalarFunction("f(a, b, c) = a + b * c");
    private static final ScalarFunction SLOPE =
            new ScalarFunction("f(x, xAhead, y, yAhead) = ((xAhead - x) + (yAhead - y)) / " + 2 * PROBE);
    private static final ScalarFunction PLUS_GAP = new ScalarFunction("f(a, slope, x, y) = a + slope * (x - y)");
    private static final ScalarFunction SHIFT =
            new ScalarFunction("f(gap, square) = abs(gap) < 1e100 * square ? gap / square : 0");
    private static final ScalarFunction NORMAL_FACTOR = new ScalarFunction(
            "f(z, along, square) = square == 0 || std_normal_lcdf(z) <= -along - square / 2 ? 1 : -2 * along / square");
    private static final ScalarFunction SYMMETRIC_PARTNER =
            new ScalarFunction("f(z, t, shifted, before, after) = std_normal_lcdf(z) + before <= after ? shifted : -t");

    private static final ScalarFunction CROSSED =
            new ScalarFunction("f(so, a, b, c, d) = so || (a == d && b == c && a != b)");
    private static final ScalarFunction ANTITHETIC = new ScalarFunction("f(z, crossed) = crossed ? -z : z");

    private final Interpreter run;
    private final Tape tape;
    private final MetropolisSteps metropolis;

    /** By the slot of their results. */
    private final Map<Integer, Integer> proposalDraws = new HashMap<>();

    private final Map<Integer, RngCalls.Categorical> categoricals = new HashMap<>();

    /** By the slot of their score. */
    private final Map<Integer, MetropolisSteps.Flip> flips = new HashMap<>();

    /** By the index of a draw. */
    private final Map<Integer, MetropolisSteps.Step> steps = new HashMap<>();

    private final Map<Integer, Tensor> followerNoise = new HashMap<>();
    private final Follower follower = new Follower();

    private PairedUpdate(Interpreter run) {
        this.run = run;
        tape = run.recorder.tape();
        metropolis = new MetropolisSteps(tape, run.draws);
        for (MetropolisSteps.Step step : metropolis.steps) {
            step.draws().stream().forEach(draw -> {
                steps.put(draw, step);
                proposalDraws.put(run.draws.made.get(draw).slot(), draw);
            });
        }
        for (MetropolisSteps.Flip flip : metropolis.flips)
            flips.put(run.draws.made.get(flip.draw()).score(), flip);
        for (RngCalls.Categorical categorical : run.draws.categoricals) {
            // With two categories, or the same probabilities in both chains, one uniform draw is maximal already.
            if (categorical.probabilities().size() > 2
                    && !categorical.probabilities().isData()) categoricals.put(categorical.slot(), categorical);
        }
    }

    /**
     * Records the follower's step, and returns the slots of its next state; none if every draw would be shared.
     *
     * @param twins for the input of each of the leader's coordinates, that of the follower's
     * @param next the slots of the leader's next state
     */
    static List<Integer> follow(Interpreter run, Map<Integer, Integer> twins, List<Integer> next) {
        int end = run.recorder.tape().size();
        PairedUpdate pair = new PairedUpdate(run);
        if (pair.steps.isEmpty() && pair.flips.isEmpty() && pair.categoricals.isEmpty()) return List.of();
        Follower follower = pair.follower;
        follower.known.putAll(twins);
        for (int slot = 1; slot <= end; slot++) follower.of(slot);
        return next.stream().map(follower::of).toList();
    }

    /** The leader's calls made again with some values replaced. Each is recorded when it is first needed. */
    private abstract class Copy {
        final Map<Integer, Integer> known = new HashMap<>();

        /** What stands for a slot; 0 if that is its call on the copies of its operands. */
        abstract int replacement(int slot);

        final int of(int slot) {
            Integer copy = known.get(slot);
            if (copy == null) {
                copy = replacement(slot);
                if (copy == 0) copy = repeated(slot);
                known.put(slot, copy);
            }
            return copy;
        }

        private int repeated(int slot) {
            int call = tape.owner(slot);
            if (call != slot) return of(call) + slot - call;
            int[] operands = tape.operandsOf(call);
            int[] copies = Arrays.stream(operands).map(this::of).toArray();
            Elementwise.refuseIfFull(run.recorder);
            return Arrays.equals(operands, copies) ? call : run.recorder.repeat(call, copies);
        }

        final Tensor of(Tensor values) {
            Tensor copy = values.copy();
            for (int i = 0; i < copy.size(); i++) {
                if (values.slot(i) != 0) copy.set(i, 0, of(values.slot(i)));
            }
            return copy;
        }

        /** The slot of a draw at this noise. */
        final int drawn(int draw, Tensor t) {
            List<Tensor> parameters = run.draws.made.get(draw).parameters();
            // A quantile is computed only across lanes.
            Tensor onLanes = t.isData() ? Tensor.of(Shape.REAL, 0, run.recorder.constant(t.number(0))) : t;
            return noise(draw)
                    .value(onLanes, parameters.stream().map(this::of).toList())
                    .slot(0);
        }
    }

    private final class Follower extends Copy {
        @Override
        int replacement(int slot) {
            Integer draw = proposalDraws.get(slot);
            if (draw != null) {
                if (!followerNoise.containsKey(draw)) couple(Objects.requireNonNull(steps.get(draw)));
                return drawn(draw, Objects.requireNonNull(followerNoise.get(draw)));
            }
            MetropolisSteps.Flip flip = flips.get(slot);
            if (flip != null) return testScore(flip, slot);
            RngCalls.Categorical categorical = categoricals.get(slot);
            if (categorical == null) return 0;
            List<Tensor> arguments = List.of(
                    categorical.probabilities(), of(categorical.probabilities()), Tensor.of(Shape.INT, 0, slot));
            run.moveTo(tape.place(slot));
            Function partner =
                    Library.find("categorical_partner" + Library.HIDDEN).get(0);
            return run.elementwise
                    .force(run.functions.callLibrary(RngCalls.CATEGORICAL, partner, arguments))
                    .slot(0);
        }
    }

    /** One chain's step with given noise for the draws of a Metropolis step, and t = 0 for those that are left out. */
    private final class Probe extends Copy {
        private final IntUnaryOperator chain;
        private final BitSet draws;
        private final Map<Integer, Tensor> given;

        Probe(IntUnaryOperator chain, BitSet draws, Map<Integer, Tensor> earlier, int draw, double t) {
            this.chain = chain;
            this.draws = draws;
            given = new HashMap<>(earlier);
            given.put(draw, Tensor.literal(t, false));
        }

        @Override
        int replacement(int slot) {
            if (!metropolis.dependsOn(slot, draws)) return chain.applyAsInt(slot);
            Integer draw = proposalDraws.get(slot);
            return draw != null && draws.get(draw) ? drawn(draw, given.getOrDefault(draw, ZERO)) : 0;
        }
    }

    private int testScore(MetropolisSteps.Flip flip, int score) {
        Tensor crossed = ZERO;
        for (RngCalls.Select choice : flip.choices()) {
            Tensor then = Tensor.of(Shape.REAL, 0, choice.then());
            Tensor otherwise = Tensor.of(Shape.REAL, 0, choice.otherwise());
            crossed = apply(CROSSED, crossed, then, otherwise, follower.of(then), follower.of(otherwise));
        }
        return apply(ANTITHETIC, Tensor.of(Shape.REAL, 0, score), crossed).slot(0);
    }

    private void couple(MetropolisSteps.Step step) {
        Map<Integer, Tensor> shifts = new LinkedHashMap<>();
        for (MetropolisSteps.Move move : step.moves()) shifts.put(move.draw(), shift(step, move, shifts));
        Map<Integer, Tensor> normal = new LinkedHashMap<>();
        shifts.forEach((draw, shift) -> {
            StandardNoise noise = noise(draw);
            if (noise.isScore()) {
                normal.put(draw, shift);
                return;
            }
            Tensor t = noise.recorded();
            Tensor shifted = apply(SUM, t, shift);
            followerNoise.put(
                    draw,
                    apply(SYMMETRIC_PARTNER, newScore(), t, shifted, noise.logDensity(t), noise.logDensity(shifted)));
        });
        if (!normal.isEmpty()) reflect(normal);
    }

    /** The shift of one draw's t that best closes the gap between the proposals, by least squares. */
    private Tensor shift(MetropolisSteps.Step step, MetropolisSteps.Move move, Map<Integer, Tensor> earlier) {
        run.moveTo(run.draws.made.get(move.draw()).place());
        List<Probe> probes = new ArrayList<>();
        for (double t : new double[] {0, PROBE})
            probes.add(new Probe(slot -> slot, step.draws(), Map.of(), move.draw(), t));
        for (double t : new double[] {0, PROBE})
            probes.add(new Probe(follower::of, step.draws(), earlier, move.draw(), t));
        Tensor gap = ZERO;
        Tensor square = ZERO;
        for (int proposal : move.proposals()) {
            Tensor[] at = probes.stream()
                    .map(probe -> Tensor.of(Shape.REAL, 0, probe.of(proposal)))
                    .toArray(Tensor[]::new);
            Tensor slope = apply(SLOPE, at);
            gap = apply(PLUS_GAP, gap, slope, at[0], at[2]);
            square = apply(PLUS_PRODUCT, square, slope, slope);
        }
        return apply(SHIFT, gap, square);
    }

    /** Normal scores are shifted together, or else mirrored along the shift and shared in every other direction. */
    private void reflect(Map<Integer, Tensor> shifts) {
        Tensor along = ZERO;
        Tensor square = ZERO;
        for (Map.Entry<Integer, Tensor> shift : shifts.entrySet()) {
            along = apply(
                    PLUS_PRODUCT, along, shift.getValue(), noise(shift.getKey()).recorded());
            square = apply(PLUS_PRODUCT, square, shift.getValue(), shift.getValue());
        }
        Tensor factor = apply(NORMAL_FACTOR, newScore(), along, square);
        shifts.forEach((draw, shift) ->
                followerNoise.put(draw, apply(PLUS_PRODUCT, noise(draw).recorded(), factor, shift)));
    }

    private StandardNoise noise(int draw) {
        return new StandardNoise(run, run.draws.made.get(draw));
    }

    private Tensor newScore() {
        return (Tensor) Objects.requireNonNull(run.draws.draw("std_normal_rng", List.of()));
    }

    private Tensor apply(ScalarFunction function, Tensor... arguments) {
        return run.elementwise.apply(function, Shape.REAL, arguments);
    }
}
