package org.mixrate.result;

import java.util.Optional;
import org.mixrate.chain.Mass;

/**
 * Repeats of Stan's warm-up. The answers about {@code Samplers.nuts()} are for the step and the metric of the chain with
 * the median step, among those that did not fail.
 *
 * @param metric the kind that was adapted
 * @param mass that chain's metric
 * @param chains how many warm-ups were run
 * @param failures missing if most of them did not end within the budget
 */
public record NutsWarmup(
        double step, Mass.Named metric, Mass.Given mass, int chains, Optional<RunCheck.Failures> failures) {}
