package org.mixrate.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mixrate.chain.NutsSettings;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.Reason;

/**
 * Whether a run of Stan's NUTS can be trusted, and the cheapest one that can.
 *
 * @param figures missing if no chain finished
 * @param advice missing if no setting that was tried is sound
 * @param remedy a sentence on what to change in the model, where no setting helps
 * @param trials the settings that were tried in the search for the advice
 * @param trouble where paths diverge or chains fail, if they do
 */
public record RunCheck(
        Soundness verdict,
        Reason cause,
        NutsSettings settings,
        Optional<Failures> failures,
        Optional<Figures> figures,
        Optional<Bias> bias,
        Optional<Trial> advice,
        Optional<Reason> remedy,
        List<Trial> trials,
        Optional<Trouble> trouble,
        List<WarmupPoint> warmup,
        boolean partial,
        List<Reason> caveats)
        implements Simulated, Explained {

    /** The effective size that a run needs for its summary and its R-hat to be trusted (Vehtari and others 2021). */
    public static final int NEEDED_ESS = 400;

    public RunCheck {
        trials = List.copyOf(trials);
        warmup = List.copyOf(warmup);
        caveats = List.copyOf(caveats);
    }

    /** The setting that was asked about, in the form of those that were tried; empty if no chain finished. */
    public Optional<Trial> asked() {
        return figures.map(found -> new Trial(
                settings,
                verdict,
                cause,
                failures.orElseThrow().runs(),
                found.ess(),
                found.gradients(settings),
                caveats.stream().noneMatch(note -> note.is(CheckReason.DRAWS_SCALED))));
    }

    /** With the warm-up counted: of this run if it is sound, and else of the advice; NaN if there is neither. */
    public double gradientsPerEffectiveDraw() {
        return (verdict == Soundness.SOUND ? asked() : advice)
                .map(run -> run.gradients() / run.ess())
                .orElse(Double.NaN);
    }

    /** Whether the draws of such a run can be used. */
    public enum Soundness {
        SOUND,
        UNSOUND,
        UNDECIDED
    }

    /** How a chain can fail. It is counted under the first that applies. */
    public enum Failure {
        NO_START,
        /** Its step or its metric overflowed, which stops Stan. */
        ERROR,
        /** It never visits a mode that holds mass. */
        MISSED_MODE,
        /** It stays far from the bulk of the posterior. */
        WRONG_MODE,
        COLLAPSED_STEP,
        DEPTH_LIMIT,
        /** It was given up, after many times the median chain's work. */
        SLOW,
        /** It is in the bulk, but its mean of some parameter is a standard deviation off. */
        STUCK
    }

    /**
     * The chains that failed.
     *
     * @param runs how many chains were tried
     * @param upper the 95% upper limit on the share that fail, by Clopper and Pearson's method
     */
    public record Failures(int runs, Map<Failure, Integer> kinds, double upper) {
        public int count() {
            return kinds.values().stream().mapToInt(Integer::intValue).sum();
        }

        public double share() {
            return (double) count() / runs;
        }
    }

    /**
     * What the chains did. The step and the leapfrogs are medians over chains.
     *
     * @param leapfrogs the mean number for a draw
     * @param warmupGradients the leapfrogs of a chain's whole warm-up
     * @param divergences the share of the draws whose path diverged
     * @param truncated the share whose path was cut at the depth limit
     * @param ess the least bulk effective size of a run: the median over runs
     * @param slowest the parameter that has it
     */
    public record Figures(
            double step,
            double leapfrogs,
            double warmupGradients,
            double divergences,
            double truncated,
            double ess,
            String slowest) {

        /** Of a whole run with these settings. */
        public double gradients(NutsSettings settings) {
            return settings.chains() * warmupGradients + settings.draws() * leapfrogs;
        }
    }

    /**
     * How far the expected mean of a run is from the true mean, for the worst parameter, in its standard deviations.
     *
     * @param upper a 95% upper limit
     * @param lower a 95% lower limit
     * @param bounded whether every chain met a stationary one, which bounds the bias; if not, it is only measured
     * @param distances after each number of draws, the mean distance to those stationary chains, as a root mean square
     *     over the coordinates in standard deviations
     */
    public record Bias(double upper, double lower, String parameter, boolean bounded, List<Double> distances) {
        public Bias {
            distances = List.copyOf(distances);
        }
    }

    /**
     * A setting, and what runs with it did.
     *
     * @param confirmed whether chains with just these settings and draws were put to every test; if not, the figures are
     *     scaled from chains with other draws
     */
    public record Trial(
            NutsSettings settings,
            Soundness verdict,
            Reason cause,
            int runs,
            double ess,
            double gradients,
            boolean confirmed)
            implements Explained {}

    /**
     * The two coordinates that tell best where the trouble is, and some draws of them.
     *
     * @param parameter the name of the first
     * @param shift how far the first lies from its mean at the trouble, in standard deviations
     * @param labels of both, such as {@code log(tau)}
     */
    public record Trouble(
            String parameter,
            double shift,
            List<String> labels,
            List<List<Double>> ordinary,
            List<List<Double>> troubled) {

        /** Whether the trouble gathers to one side, by at least half a standard deviation. */
        public boolean isTelling() {
            return Math.abs(shift) >= 0.5;
        }
    }

    /**
     * How far the chains are from the posterior mean after so many iterations of the warm-up, as a root mean square over
     * the coordinates in standard deviations. It is about 1 in equilibrium.
     */
    public record WarmupPoint(int iteration, double median, double farthest) {}
}
