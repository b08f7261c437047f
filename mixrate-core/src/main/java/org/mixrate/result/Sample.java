package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Mass;
import org.mixrate.reason.Reason;

/**
 * Draws from several chains, each after its warm-up, and what they say of every output.
 *
 * @param sampler how they were drawn, in words
 * @param step the sampler's, or its typical one if that varies
 * @param divergences the paths of HMC that diverged
 * @param doubts why the draws should not be trusted as they are; none if nothing was found
 * @param passed the checks that were made and found nothing
 */
public record Sample(
        Draws draws,
        List<Summary> summary,
        String sampler,
        OptionalDouble step,
        Optional<Mass.Given> mass,
        double acceptance,
        long divergences,
        List<Reason> doubts,
        boolean partial,
        List<Reason> caveats,
        List<Check> passed)
        implements Simulated {

    /** Draws of which a larger share diverged are not trusted. It is chosen by judgement. */
    public static final double MOST_DIVERGENT = 0.002;

    /** Shorter chains would raise R-hat by their shortness alone. */
    private static final int DRAWS_A_CHAIN = 1000;

    private static final int FEWEST_CHAINS = 4;
    private static final int MOST_CHAINS = 64;

    public Sample {
        summary = List.copyOf(summary);
        doubts = List.copyOf(doubts);
        caveats = List.copyOf(caveats);
        passed = List.copyOf(passed);
    }

    /** The same with these doubts and caveats in place of its own. */
    public Sample qualified(List<Reason> otherDoubts, List<Reason> otherCaveats) {
        return new Sample(
                draws,
                summary,
                sampler,
                step,
                mass,
                acceptance,
                divergences,
                otherDoubts,
                partial,
                otherCaveats,
                passed);
    }

    /** The same with other checks passed. */
    public Sample passing(List<Check> checks) {
        return new Sample(
                draws, summary, sampler, step, mass, acceptance, divergences, doubts, partial, caveats, checks);
    }

    /** How many chains share so many draws. */
    public static int chainsFor(int draws) {
        return Math.min(draws, Math.max(FEWEST_CHAINS, Math.min(MOST_CHAINS, draws / DRAWS_A_CHAIN)));
    }

    /** The least number of draws, from this positive one on, that gives chains of equal length. */
    public static int evenCount(int draws) {
        int even = draws;
        while (even % chainsFor(even) != 0) even++;
        return even;
    }

    /** What draws are checked for. */
    public enum Check {
        /** The chains agree. */
        R_HAT,
        EFFECTIVE_SIZE,
        /** Hardly any path of HMC diverged. */
        DIVERGENCES,
        /** The pilot run converged. */
        PILOT,
        /** A search found no other mode. */
        MODES,
        /** No tail was found too heavy for a mean or a variance. */
        MOMENTS,
        /** The draws follow a law that is known exactly. */
        KNOWN_LAW
    }

    /**
     * The path of HMC before a draw, whether or not its end was accepted.
     *
     * @param energy the Hamiltonian at the draw: at the path's end if that was accepted, and else at its start
     * @param treeDepth the doublings of NUTS that were kept
     * @param maxDepth the most that it was allowed; 0 if no tree was built
     */
    public record Trajectory(
            double step, int leapfrogs, boolean divergent, double energy, int treeDepth, int maxDepth) {}

    /** The draws of one chain after another. The chains' lengths differ by at most one. */
    public interface Draws {
        int count();

        int chains();

        /** The index of a chain's first draw; {@link #count} for the chain after the last. */
        int first(int chain);

        /** Of the output that has this place in the summary. */
        double value(int draw, int output);

        /** With the Jacobian, up to a constant; 0 for a written update and for a finite chain. */
        double logDensity(int draw);

        /** The chance that the move before this draw had of being accepted; for NUTS, its mean over the path. */
        double acceptance(int draw);

        /** Whether a sampler made them, so that {@link #logDensity} and {@link #acceptance} have a meaning. */
        default boolean hasDensity() {
            return true;
        }

        /** Present for every draw of HMC or NUTS, and for no other. */
        default Optional<Trajectory> trajectory(int draw) {
            return Optional.empty();
        }

        /** Whether there are draws, and each has a {@link #trajectory}. */
        default boolean isHamiltonian() {
            return count() > 0 && trajectory(0).isPresent();
        }

        /** The steps that a chain took for each draw. The sampler's figures are of the last of them. */
        default int thin() {
            return 1;
        }

        /** The steps that each chain took and discarded, besides any pilot run. */
        default int warmup() {
            return 0;
        }
    }

    /**
     * One output. Its error, R-hat and effective sizes are NaN if it is constant, or there are too few draws. The mean,
     * the sd and the error are NaN where they do not exist, as for an angle or a heavy tail, or cannot be estimated.
     *
     * @param meanError the Monte Carlo standard error of the mean
     * @param rHat the larger of the rank-normalised split R-hats of the draws and of their distances from the median
     * @param essBulk the effective sample size of the rank-normalised draws
     * @param essTail the smaller of those for the 5% and 95% quantiles
     * @param essCapped whether an effective size of n draws was cut to n log₁₀ n, as in an antithetic chain. It is then a
     *     lower limit, and the mean's error an upper one
     */
    public record Summary(
            String name,
            double mean,
            double sd,
            double q5,
            double median,
            double q95,
            double meanError,
            double rHat,
            double essBulk,
            double essTail,
            boolean essCapped) {
        /** The same figures for another output. */
        public Summary named(String other) {
            return new Summary(other, mean, sd, q5, median, q95, meanError, rHat, essBulk, essTail, essCapped);
        }

        /** The smaller of the two effective sizes. */
        public double leastEss() {
            return essTail < essBulk ? essTail : essBulk;
        }

        /** The same without the sd and the mean's error, and for the order 1 without the mean. */
        public Summary withoutMoments(int order) {
            double none = Double.NaN;
            return new Summary(
                    name, order == 1 ? none : mean, none, q5, median, q95, none, rHat, essBulk, essTail, essCapped);
        }
    }
}
