package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Sweep;
import org.mixrate.reason.Reason;

/**
 * Written updates side by side, in the order given. A partial result lacks those that were not reached.
 *
 * @param shared the coordinates that all of them have, by name
 * @param doubts where the stationary law of one differs from that of another
 */
public record SweepComparison(
        List<Entry> sweeps, List<String> shared, List<Reason> doubts, boolean partial, List<Reason> caveats)
        implements Simulated {

    public SweepComparison {
        sweeps = List.copyOf(sweeps);
        shared = List.copyOf(shared);
        doubts = List.copyOf(doubts);
        caveats = List.copyOf(caveats);
    }

    /**
     * One update, per sweep.
     *
     * @param burnin from the default start to the default tolerance
     * @param autocorrelationTime the largest of any shared coordinate, or of any at all if none is shared
     * @param operations about how many arithmetic operations a sweep takes, with its draws and both arms of each branch
     */
    public record Entry(
            Sweep sweep, SpaceRate rate, SpaceBurnin burnin, Optional<Estimate> autocorrelationTime, long operations) {}
}
