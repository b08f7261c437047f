package org.mixrate.line.scan;

import java.util.Optional;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.result.Estimate;
import org.mixrate.result.Supremum;

/**
 * What a scan found of one function.
 *
 * @param value the supremum, as far as it was seen or extrapolated
 * @param ceiling the same with every error and every possible rise between the points added
 * @param floor the largest value seen, less its error
 */
public record ScanMaximum(Supremum.Kind kind, double value, double ceiling, double floor, double at) {
    public boolean isFinite() {
        return kind == Supremum.Kind.ATTAINED || kind == Supremum.Kind.APPROACHED;
    }

    /** With more error, for a part of the function that the scan could not see. */
    public ScanMaximum raisedBy(double unseen) {
        return new ScanMaximum(
                unseen < Accuracy.UNRESOLVED ? kind : Supremum.Kind.UNSETTLED, value, ceiling + unseen, floor, at);
    }

    /** The same figures, with another verdict that is reached at the given place. */
    public ScanMaximum as(Supremum.Kind otherKind, double place) {
        return new ScanMaximum(otherKind, value, ceiling, floor, place);
    }

    public Supremum supremum() {
        return new Supremum(
                kind, isFinite() ? Optional.of(new Estimate(value, ceiling - value)) : Optional.empty(), at);
    }
}
