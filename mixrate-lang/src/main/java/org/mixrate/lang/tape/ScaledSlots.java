package org.mixrate.lang.tape;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads a slot as a positive factor of data times a base slot, as the scales s · w[n] of a weighted regression are. */
final class ScaledSlots {

    /** A slot that is no such multiple is its own base. */
    record Scaled(int base, double factor) {}

    private final Tape tape;
    private final LinearForms forms;
    private final BitSet bases = new BitSet();

    ScaledSlots(Tape tape, LinearForms forms) {
        this.tape = tape;
        this.forms = forms;
    }

    Scaled of(int slot) {
        double factor = forms.factor(slot);
        return factor > 0 && Double.isFinite(factor) ? new Scaled(tape.operand(slot, 0), factor) : new Scaled(slot, 1);
    }

    /** Asks for the checks of this base's multiples to be merged. */
    void select(int base) {
        bases.set(base);
    }

    /** Drops all but the first of each statement's, since the multiples have one sign. */
    void mergeChecks(BitSet dropped) {
        Set<List<Object>> seen = new HashSet<>();
        for (int call = 1; call < tape.size; call++) {
            if (!(tape.operations[call] instanceof Check check)) continue;
            int base = of(tape.operand(call, 0)).base;
            if (bases.get(base) && !seen.add(List.of(check.penalty(), check.isStrict(), tape.places[call], base)))
                dropped.set(call);
        }
    }
}
