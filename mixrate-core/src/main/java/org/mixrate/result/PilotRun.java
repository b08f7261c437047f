package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import org.mixrate.reason.Reason;

/**
 * What the pilot run found, on the scale that the chain moves.
 *
 * @param doubtCause why it cannot be trusted
 * @param worst the coordinate, counted from 0, on which its chains agree least
 * @param worstDraws for each chain, some draws of that coordinate
 */
public record PilotRun(
        List<Double> mean, List<Double> sd, Optional<Reason> doubtCause, int worst, List<List<Double>> worstDraws) {
    public PilotRun {
        mean = List.copyOf(mean);
        sd = List.copyOf(sd);
        worstDraws = List.copyOf(worstDraws);
    }

    /** Why it cannot be trusted, as a clause that can follow "because". */
    public Optional<String> doubt() {
        return doubtCause.map(Reason::toString);
    }
}
