package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.mixrate.math.Statistics;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Failure;

/** Which of some replicate chains failed, and how. */
final class ChainFailures {

    /** A chain whose mean is off by so many standard deviations is not in the bulk at all. */
    private static final double FAR = 3;

    /** A mean that is one standard deviation off is 4.5 standard errors off, even if the chain is worth only 20 draws. */
    private static final double OFF = 1;

    /** The draws below which that limit grows as the standard error does. */
    private static final double SHORT_CHAIN = 100;

    /** Sound chains' steps lie within a factor of about 2 of their median; this leaves a wide margin. */
    static final double COLLAPSED = 0.1;

    /** By the index of the chain. */
    final SortedMap<Integer, Failure> failed = new TreeMap<>();

    private final ChainSet runs;
    private final ReferenceLaw reference;
    private final double usualStep;

    ChainFailures(ChainSet runs, ReferenceLaw reference) {
        this.runs = runs;
        this.reference = reference;
        usualStep = Replicates.median(runs.chains, chain -> chain.step);
        for (int i = 0; i < runs.chains.size(); i++) {
            Optional<Failure> failure = failure(runs.chains.get(i));
            if (failure.isPresent()) failed.put(i, failure.get());
        }
    }

    private Optional<Failure> failure(StanChain chain) {
        if (chain.error.isPresent()) return chain.error;
        boolean collapsed = chain.step < COLLAPSED * usualStep;
        if (!chain.isComplete()) {
            // One state is itself about one standard deviation from the mean.
            if (reference.distance(chain.tree.x(), reference.mean) > 2 * FAR) return Optional.of(Failure.WRONG_MODE);
            return Optional.of(collapsed ? Failure.COLLAPSED_STEP : Failure.SLOW);
        }
        double error = reference.largestError(chain) * Math.min(1, Math.sqrt(runs.draws() / SHORT_CHAIN));
        if (reference.missedBy(chain).isPresent()) return Optional.of(Failure.MISSED_MODE);
        if (!(error < FAR)) return Optional.of(Failure.WRONG_MODE);
        // A short step alone costs time, and does no harm to the draws.
        boolean truncated = chain.mean(draw -> draw.truncated() ? 1 : 0) > 0.5;
        if (!truncated && error <= OFF) return Optional.empty();
        return Optional.of(collapsed ? Failure.COLLAPSED_STEP : truncated ? Failure.DEPTH_LIMIT : Failure.STUCK);
    }

    List<StanChain> chains(Failure kind) {
        return failed.keySet().stream()
                .filter(i -> failed.get(i) == kind)
                .map(runs.chains::get)
                .toList();
    }

    RunCheck.Failures summary() {
        return count(runs.chains.size(), failed.values());
    }

    static RunCheck.Failures count(int chains, Collection<Failure> failures) {
        Map<Failure, Integer> kinds = new EnumMap<>(Failure.class);
        for (Failure failure : failures) kinds.merge(failure, 1, Integer::sum);
        return new RunCheck.Failures(
                chains, Collections.unmodifiableMap(kinds), Statistics.shareUpperLimit(failures.size(), chains));
    }

    static Reason reason(RunCheck.Failures failures) {
        List<Reason> how = new ArrayList<>();
        failures.kinds()
                .forEach((kind, chains) -> how.add(
                        switch (kind) {
                            case NO_START -> CheckReason.FAILED_NO_START.of(chains);
                            case ERROR -> CheckReason.FAILED_WITH_ERROR.of(chains);
                            case WRONG_MODE -> CheckReason.FAILED_IN_WRONG_PLACE.of(chains);
                            case MISSED_MODE, STUCK -> CheckReason.FAILED_TO_COVER.of(chains);
                            case COLLAPSED_STEP -> CheckReason.FAILED_BY_STEP.of(chains);
                            case DEPTH_LIMIT -> CheckReason.FAILED_BY_DEPTH.of(chains);
                            case SLOW -> CheckReason.FAILED_BY_TIME.of(chains, Replicates.SLOW);
                        }));
        return CheckReason.CHAINS_FAIL.of(failures.count(), failures.runs(), how);
    }
}
