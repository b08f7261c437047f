package org.mixrate.cli.describe;

import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Value;

/** What a burn-in was asked, in the same keys for every command and kind of chain. */
public final class GoalFields {
    private GoalFields() {}

    /** A point as a number, a law by its name, and nothing for a default that was not settled. */
    public static Value start(Start start) {
        if (start instanceof Start.Point point) return Value.exact(point.x());
        if (start instanceof Start.Vector vector) return Value.numbers(vector.x());
        if (start instanceof Start.State state) return new Value.Name(state.name());
        return start instanceof Start.FarQuantile ? Value.MISSING : new Value.Words(start.toString());
    }

    public static Fields tolerance(Tolerance tolerance) {
        return tolerance(Value.exact(tolerance.value()), tolerance.inStandardDeviations());
    }

    /** The unit is that of every distance in the answer. */
    static Fields tolerance(Value.Figure value, boolean inStandardDeviations) {
        return new Fields().add("tolerance", value).add("unit", inStandardDeviations ? "sd" : "coordinates");
    }
}
