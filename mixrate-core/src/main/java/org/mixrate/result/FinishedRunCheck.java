package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.mixrate.reason.Reason;

/**
 * Whether the draws of a run that Stan has finished can be trusted.
 *
 * @param failures missing, as the figures are, only if the check was stopped early
 * @param figures as found in the run; the gradients of the warm-up are NaN
 * @param rHat the largest among the outputs
 * @param means each coordinate's and then the log density's; none without an independent reference
 * @param moreDraws for the needed effective size, in all the chains together; missing if more draws are no cure, or
 *     their number could not be measured
 * @param remedy a sentence on what to change
 * @param trouble where paths diverge or chains fail, if they do
 */
public record FinishedRunCheck(
        RunCheck.Soundness verdict,
        Reason cause,
        List<ChainRow> chains,
        Optional<RunCheck.Failures> failures,
        Optional<RunCheck.Figures> figures,
        double rHat,
        List<MeanGap> means,
        OptionalLong moreDraws,
        Optional<Reason> remedy,
        Optional<RunCheck.Trouble> trouble,
        boolean partial,
        List<Reason> caveats)
        implements Simulated, Explained {

    public FinishedRunCheck {
        chains = List.copyOf(chains);
        means = List.copyOf(means);
        caveats = List.copyOf(caveats);
    }

    /**
     * What one chain did.
     *
     * @param leapfrogs the mean number for a transition
     * @param divergences the share of its draws whose path diverged
     * @param truncated the share whose path reached the depth limit
     */
    public record ChainRow(
            String name,
            int draws,
            double step,
            double leapfrogs,
            double divergences,
            double truncated,
            Optional<RunCheck.Failure> failure) {}

    /**
     * The run's mean less the reference's, in standard deviations.
     *
     * @param allowed the size that the errors of both means can explain
     */
    public record MeanGap(String label, double gap, double allowed) {}
}
