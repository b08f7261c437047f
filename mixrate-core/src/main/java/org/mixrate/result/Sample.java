package org.mixrate.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Mass;

/**
 * Draws from several chains, each after its warm-up, and what they say of every output.
 *
 * @param sampler how they were drawn, in words
 * @param step the sampler's, or its typical one if that varies
 * @param divergences the paths of the default HMC that diverged
 * @param warnings sentences on why the draws should not be trusted as they are; none if nothing was found
 */
public record Sample(
        Draws draws,
        List<Summary> summary,
        String sampler,
        OptionalDouble step,
        Optional<Mass.Given> mass,
        double acceptance,
        long divergences,
        List<String> warnings,
        boolean partial,
        List<String> notes)
        implements Simulated {
    public Sample {
        summary = List.copyOf(summary);
        warnings = List.copyOf(warnings);
        notes = List.copyOf(notes);
    }

    /** The same with other warnings and notes. */
    public Sample qualified(List<String> otherWarnings, List<String> otherNotes) {
        return new Sample(
                draws, summary, sampler, step, mass, acceptance, divergences, otherWarnings, partial, otherNotes);
    }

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

        /** The chance that the move before this draw had of being accepted. */
        double acceptance(int draw);
    }

    /**
     * One output. The last four are NaN if it is constant, or there are too few draws; an angle has no mean or sd either.
     *
     * @param meanError the Monte Carlo standard error of the mean
     * @param rHat the larger of the rank-normalised split R-hats of the draws and of their distances from the median
     * @param essBulk the effective sample size of the rank-normalised draws
     * @param essTail the smaller of those for the 5% and 95% quantiles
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
            double essTail) {}
}
