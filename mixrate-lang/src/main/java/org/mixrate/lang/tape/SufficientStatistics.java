package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.run.Ints;
import org.mixrate.lang.run.Routine;
import org.mixrate.lang.tape.LinearForms.Form;

/**
 * Shortens the target of a linear Gaussian model. The squared residuals of one statement that share a scale, up to
 * a factor of data, give way to those of a {@link TriangularFactor}, whose number does not grow with the observations.
 */
public final class SufficientStatistics {
    /** Fewer terms than this are left as they are. */
    private static final int FEWEST_TERMS = 8;

    /** The most entries that are rotated for one tape, which takes about half a second. */
    private static final long MOST_WORK = 400_000_000;

    /** What a term costs, where an entry of a matrix costs 1. */
    private static final int TERM_COST = 8;

    private static final int MOST_SCALES = 3;

    /** Calls whose terms differ only in their residuals and in the sizes of their weights. */
    private static final class Group {
        final Ints calls = new Ints();
        final List<SquaredTerm> terms = new ArrayList<>();
        List<Form> rows = List.of();
    }

    private final ExpressionGraph graph;
    private final Tape tape;
    private final int[] reads;
    private final Map<Operation, List<SquaredTerm>> readings = new HashMap<>();
    private final Map<SquaredTerm, List<TapeFunction>> replacements = new HashMap<>();
    private final LinearForms forms;
    private final ScaledSlots scaled;
    private long work;

    private SufficientStatistics(ExpressionGraph graph, Tape tape) {
        this.graph = graph;
        this.tape = tape;
        forms = new LinearForms(graph, tape);
        scaled = new ScaledSlots(tape, forms);
        reads = new int[tape.size];
        for (int k = 0; k < tape.firstOperands[tape.size]; k++) reads[tape.operands[k]]++;
    }

    /** A tape with the same inputs and target, which rejects the same points. Its other slots are not the same. */
    public static Tape shorten(ExpressionGraph graph, Tape tape) {
        synchronized (graph) {
            return new SufficientStatistics(graph, tape).shortened();
        }
    }

    private Tape shortened() {
        Map<Integer, Group> byLastCall = new HashMap<>();
        BitSet dropped = new BitSet();
        for (Group group : groups()) {
            if (group.calls.size() < FEWEST_TERMS) continue;
            if (!reduce(group, true) && !reduce(group, false)) continue;
            for (int slot : scales(group)) scaled.select(slot);
            byLastCall.put(group.calls.last(), group);
            for (int i = 0; i < group.calls.size(); i++) dropped.set(group.calls.get(i));
        }
        if (dropped.isEmpty()) return tape;
        scaled.mergeChecks(dropped);
        BitSet needed = needed(byLastCall, dropped);
        TapeCopy copy = new TapeCopy(tape);

        for (int call = 1; call < tape.size; call++) {
            if (needed.get(tape.owner(call))) copy.keep(call);
            Group group = dropped.get(call) ? byLastCall.get(call) : null;
            if (group != null) write(group, copy);
        }
        return copy.tape;
    }

    private Iterable<Group> groups() {
        Map<List<Integer>, Group> groups = new LinkedHashMap<>();
        for (int call = 1; call < tape.size; call++) {
            SquaredTerm term = tape.isTerm(call) ? reading(call) : null;
            if (term == null || term.scales.size() > MOST_SCALES) continue;
            List<Integer> key = new ArrayList<>(List.of(tape.places[call], term.signedRoot(tape, call) < 0 ? -1 : 1));
            key.add(term.logged);
            boolean shared = term.logged < 0 || Double.isFinite(logOfFactor(term, call));
            for (SquaredTerm.Scale scale : term.scales) {
                int slot = scaled.of(tape.operand(call, scale.operand())).base();
                key.add(4 * slot + (scale.divides() ? 2 : 0) + (scale.squared() ? 1 : 0));
                shared &= Math.max(reads[slot], reads[tape.operand(call, scale.operand())]) >= FEWEST_TERMS;
            }
            if (!shared) continue;
            Group group = groups.get(key);
            if (group == null) {
                group = new Group();
                groups.put(key, group);
            }
            group.calls.add(call);
            group.terms.add(term);
        }
        return groups.values();
    }

    /** Of two operands that could be the residual, the scale is the one that more calls read. */
    private @Nullable SquaredTerm reading(int call) {
        List<SquaredTerm> known = readings.get(tape.operations[call]);
        if (known == null) {
            known = SquaredTerm.readings(graph, (TapeFunction) tape.operations[call]);
            readings.put(tape.operations[call], known);
        }
        SquaredTerm best = null;
        for (SquaredTerm term : known) {
            if (best == null || reads[tape.operand(call, term.bare)] < reads[tape.operand(call, best.bare)])
                best = term;
        }
        return best;
    }

    /** Finds the group's rows, and returns whether they are accurate and save a third of its cost. */
    private boolean reduce(Group group, boolean deep) {
        forms.forget();
        List<Form> residuals = new ArrayList<>();
        long cost = 0;
        for (int i = 0; i < group.calls.size(); i++) {
            int call = group.calls.get(i);
            SquaredTerm term = group.terms.get(i);
            Optional<Form> form = forms.of(term.residual, call, root(term, call), deep);
            if (form.isEmpty() || work > MOST_WORK) return false;
            residuals.add(form.get());
            work += 20L * form.get().slots().length;
            cost += TERM_COST + tape.arity(call);
        }
        TriangularFactor factor = new TriangularFactor(residuals);
        if (factor.columns() >= residuals.size()) return false;
        long affordable = 2 * (cost + forms.entriesOpened()) / 3;
        for (Form residual : residuals) {
            work += factor.add(residual);
            if (work > MOST_WORK || factor.size() + (long) TERM_COST * factor.columns() > affordable) return false;
        }
        Optional<List<Form>> rows = factor.forms();
        group.rows = rows.orElse(List.of());
        return rows.isPresent();
    }

    /** What multiplies a call's residual once its scales are their bases. */
    private double root(SquaredTerm term, int call) {
        double root = Math.abs(term.signedRoot(tape, call));
        for (SquaredTerm.Scale scale : term.scales) {
            double factor = scaled.of(tape.operand(call, scale.operand())).factor();
            if (!scale.squared()) factor = Math.sqrt(factor);
            root = scale.divides() ? root / factor : root * factor;
        }
        return root;
    }

    /** What a call's log of a scale adds to the log of its base; not finite unless the factor between them is positive. */
    private double logOfFactor(SquaredTerm term, int call) {
        int slot = tape.operand(call, term.scales.get(term.logged).operand());
        return Math.log(term.logFactor(tape, call)) + Math.log(scaled.of(slot).factor());
    }

    /** The logs of a group's scales become one log of their base, and a constant. */
    private void writeLog(Group group, int base, int place, TapeCopy copy) {
        double total = 0;
        for (int i = 0; i < group.calls.size(); i++) {
            double weight = group.terms.get(i).logWeight(tape, group.calls.get(i));
            total += weight;
            copy.tape.constant += weight * logOfFactor(group.terms.get(i), group.calls.get(i));
        }
        Node log = graph.mul(Routine.number(graph, 0), graph.apply(Op.LOG, Routine.lanes(graph, 0)));
        copy.tape.add(
                new TapeFunction(graph, log, 1, true, false), place, new int[] {base}, 1, new double[] {total}, 1);
    }

    /** The calls that stay. */
    private BitSet needed(Map<Integer, Group> byLastCall, BitSet dropped) {
        BitSet needed = new BitSet();
        for (Group group : byLastCall.values()) {
            for (int slot : scales(group)) needed.set(tape.owner(slot));
            for (Form row : group.rows) {
                for (int slot : row.slots()) needed.set(tape.owner(slot));
            }
        }
        for (int call = tape.size - 1; call > 0; call--) {
            Operation operation = tape.operations[call];
            if (operation instanceof Operation.Input) needed.set(call);
            if ((operation instanceof Check || tape.isTerm(call)) && !dropped.get(call)) needed.set(call);
            for (int k = 0; needed.get(call) && k < tape.arity(call); k++)
                needed.set(tape.owner(tape.operand(call, k)));
        }
        return needed;
    }

    private int[] scales(Group group) {
        List<SquaredTerm.Scale> scales = group.terms.get(0).scales;
        int[] slots = new int[scales.size()];
        for (int k = 0; k < slots.length; k++)
            slots[k] = scaled.of(tape.operand(group.calls.get(0), scales.get(k).operand()))
                    .base();
        return slots;
    }

    private void write(Group group, TapeCopy copy) {
        SquaredTerm term = group.terms.get(0);
        if (!replacements.containsKey(term))
            replacements.put(term, List.of(term.withResidual(graph, false), term.withResidual(graph, true)));
        List<TapeFunction> functions = Objects.requireNonNull(replacements.get(term));
        int place = tape.places[group.calls.get(0)];
        double sign = term.signedRoot(tape, group.calls.get(0)) < 0 ? -1 : 1;
        int[] scales = copy.slots(scales(group));
        if (term.logged >= 0) writeLog(group, scales[term.logged], place, copy);
        int[] operands = Arrays.copyOf(scales, scales.length + 1);
        int[] products = copy.multiply(group.rows, place);
        for (int r = 0; r < products.length; r++) {
            TapeFunction function = functions.get(products[r] == 0 ? 0 : 1);
            operands[scales.length] = products[r];
            double[] numbers = {group.rows.get(r).constant(), sign};
            copy.tape.add(function, place, operands, function.arity, numbers, numbers.length);
        }
    }
}
