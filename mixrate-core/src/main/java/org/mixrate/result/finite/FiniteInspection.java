package org.mixrate.result.finite;

import java.util.List;
import java.util.Optional;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.InspectionResult;

/**
 * How a finite chain is built.
 *
 * @param components how many parts it has with no path between them
 * @param closedClasses the sets of states that it cannot leave, and within which each state leads to each
 * @param transients the states that it leaves for good
 * @param reversible whether it satisfies detailed balance on its closed class; missing if it has several
 * @param stationary the probability of each state, in order; empty if there are several closed classes
 */
public record FiniteInspection(
        int components,
        List<ClosedClass> closedClasses,
        List<String> transients,
        Optional<Boolean> reversible,
        List<Double> stationary,
        Evidence evidence,
        List<Reason> caveats)
        implements InspectionResult {

    public FiniteInspection {
        closedClasses = List.copyOf(closedClasses);
        transients = List.copyOf(transients);
        stationary = List.copyOf(stationary);
        caveats = List.copyOf(caveats);
    }

    /** A period of 1 means aperiodic. */
    public record ClosedClass(List<String> states, int period) {}
}
