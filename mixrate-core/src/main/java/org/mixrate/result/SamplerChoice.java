package org.mixrate.result;

import java.util.Optional;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.reason.Reason;

/**
 * The settings that were chosen for a sampler that was given without them.
 *
 * @param objective what they are best for; missing if no setting could be judged, so that a rule of thumb chose
 * @param cause how they were chosen, as a sentence
 */
public record SamplerChoice(Sampler sampler, Optional<Objective> objective, Reason cause) {}
