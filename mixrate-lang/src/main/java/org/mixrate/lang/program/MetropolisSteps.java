package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.mixrate.lang.tape.Tape;

/**
 * Finds the Metropolis steps of a recorded update. Such a step is a choice between two values, in which one value, the
 * proposal, and the condition depend on a draw that the other value does not. What is found here decides only how well
 * a {@link PairedUpdate} brings its chains together, and not whether each keeps its law.
 */
final class MetropolisSteps {
    /** A draw, by its index, and the slots of the proposed values that it is the last to move. */
    record Move(int draw, List<Integer> proposals) {}

    /** The moves that one test accepts or refuses together. A move's proposals may depend on the earlier moves. */
    record Step(List<Move> moves, BitSet draws) {}

    /** A test, by this draw, of whether some ints take other values that follow from their own, as a spin's flip does. */
    record Flip(int draw, List<RngCalls.Select> choices) {}

    final List<Step> steps = new ArrayList<>();
    final List<Flip> flips = new ArrayList<>();

    private final Tape tape;
    private final RngCalls calls;

    /** For each slot, the draws on which it depends. Equal sets are mostly one object, so none may be changed. */
    private final BitSet[] sources;

    /** The draws that no step so far depends on. So no step's coupling depends on that of a later one. */
    private final BitSet open = new BitSet();

    private final BitSet continuous = new BitSet();

    MetropolisSteps(Tape tape, RngCalls calls) {
        this.tape = tape;
        this.calls = calls;
        sources = new BitSet[tape.size() + 1];
        Arrays.fill(sources, new BitSet());
        for (int j = 0; j < calls.made.size(); j++) {
            Recording.Draw draw = calls.made.get(j);
            sources[draw.score()] = new BitSet();
            sources[draw.score()].set(j);
            open.set(j);
            continuous.set(j, !draw.law().isDiscrete());
        }
        for (int slot = 1; slot < sources.length; slot++) {
            for (int operand : tape.operandsOf(slot)) sources[slot] = union(sources[slot], sources[operand]);
        }
        for (RngCalls.Categorical categorical : calls.categoricals) open.clear(categorical.draw());
        Map<Integer, List<RngCalls.Select>> byCondition = new LinkedHashMap<>();
        for (RngCalls.Select select : calls.selects)
            byCondition
                    .computeIfAbsent(select.condition(), any -> new ArrayList<>())
                    .add(select);
        byCondition.values().forEach(this::addStep);
    }

    private static BitSet union(BitSet a, BitSet b) {
        if (a.isEmpty() || b.isEmpty()) return a.isEmpty() ? b : a;
        BitSet both = (BitSet) a.clone();
        both.or(b);
        return both.equals(a) ? a : both.equals(b) ? b : both;
    }

    boolean dependsOn(int slot, BitSet draws) {
        return sources[slot].intersects(draws);
    }

    private void addStep(List<RngCalls.Select> selects) {
        if (!dependsOn(selects.get(0).condition(), open)) return;
        NavigableMap<Integer, BitSet> proposals = new TreeMap<>();
        for (RngCalls.Select select : selects) {
            addProposal(select.condition(), select.then(), select.otherwise(), proposals);
            addProposal(select.condition(), select.otherwise(), select.then(), proposals);
        }
        Step step = match(proposals);
        BitSet ancestors = new BitSet();
        for (Move move : step.moves) move.proposals.forEach(slot -> ancestors.or(sources[slot]));
        if (step.moves.isEmpty()) addFlip(selects);
        if (step.moves.isEmpty() || choosesAmong(step.draws, ancestors)) return;
        open.andNot(ancestors);
        steps.add(step);
    }

    private void addFlip(List<RngCalls.Select> selects) {
        List<RngCalls.Select> choices = selects.stream()
                .filter(select -> select.isInteger()
                        && (follows(select.then(), select.otherwise()) || follows(select.otherwise(), select.then())))
                .toList();
        BitSet ancestors = new BitSet();
        for (RngCalls.Select choice : choices) ancestors.or(union(sources[choice.then()], sources[choice.otherwise()]));
        int draw = sources[selects.get(0).condition()].length() - 1;
        if (choices.isEmpty() || !open.get(draw) || ancestors.get(draw)) return;
        open.andNot(ancestors);
        open.clear(draw);
        flips.add(new Flip(draw, choices));
    }

    private boolean follows(int slot, int from) {
        return Arrays.stream(tape.operandsOf(slot)).anyMatch(operand -> operand == from);
    }

    private void addProposal(int condition, int value, int other, Map<Integer, BitSet> proposals) {
        BitSet candidates = (BitSet) sources[value].clone();
        candidates.and(open);
        candidates.and(continuous);
        candidates.and(sources[condition]);
        candidates.andNot(sources[other]);
        // Draws from earlier statements, such as that of a variance, set the proposal's law and are not its noise.
        int[] draws = candidates.stream().toArray();
        for (int draw : draws) {
            if (calls.made.get(draw).place()
                    != calls.made.get(draws[draws.length - 1]).place()) candidates.clear(draw);
        }
        if (draws.length > 0) proposals.put(value, candidates);
    }

    /** Takes in turn the proposals with one draw left, which solves any triangular system, such as a Cholesky factor's. */
    private Step match(NavigableMap<Integer, BitSet> proposals) {
        Step step = new Step(new ArrayList<>(), new BitSet());
        while (!proposals.isEmpty()) {
            NavigableMap<Integer, List<Integer>> singles = new TreeMap<>();
            proposals.forEach((slot, left) -> {
                if (left.cardinality() == 1 || proposals.size() == 1)
                    singles.computeIfAbsent(left.length() - 1, any -> new ArrayList<>())
                            .add(slot);
            });
            // The zeros of a factor that is data do not show on the tape, so it is taken to be lower triangular.
            if (singles.isEmpty())
                singles.put(proposals.values().iterator().next().nextSetBit(0), List.of(proposals.firstKey()));
            singles.forEach((draw, slots) -> {
                step.draws.set(draw);
                step.moves.add(new Move(draw, withoutDerived(slots, draw)));
                slots.forEach(proposals::remove);
            });
            proposals.values().forEach(left -> left.andNot(step.draws));
            proposals.values().removeIf(BitSet::isEmpty);
        }
        return step;
    }

    /** Leaves out what is computed from another of the slots, as a stored log density is from its state. */
    private List<Integer> withoutDerived(List<Integer> slots, int draw) {
        BitSet derived = new BitSet();
        List<Integer> kept = new ArrayList<>();
        for (int slot = slots.get(0), next = 0; next < slots.size(); slot++) {
            if (!sources[slot].get(draw)) continue;
            boolean isDerived = Arrays.stream(tape.operandsOf(slot)).anyMatch(derived::get);
            boolean listed = slot == slots.get(next);
            derived.set(slot, isDerived || listed);
            if (listed && !isDerived) kept.add(slot);
            if (listed) next++;
        }
        return kept;
    }

    /** Whether a categorical draw picks among the proposals. Its coupling and theirs would each need the other first. */
    private boolean choosesAmong(BitSet draws, BitSet ancestors) {
        return calls.categoricals.stream()
                .anyMatch(choice -> ancestors.get(choice.draw()) && dependsOn(choice.slot(), draws));
    }
}
