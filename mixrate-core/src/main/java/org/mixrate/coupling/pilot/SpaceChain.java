package org.mixrate.coupling.pilot;

import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.KernelTraits;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;

/** A chain in R^d, with draws from the law that it is meant to reach. */
public record SpaceChain(SpaceKernel kernel, Reference reference) {
    private static final int MOST_NAMED = 4;

    /** The same with draws of its own, if the pilot's are in doubt and it mixes where the pilot did not. */
    public SpaceChain settled(Budget budget) {
        if (reference.doubt().isEmpty() || reference.hasImproperTail() || !keepsTarget()) return this;
        Reference own = Equilibration.after(reference, kernel, Equilibration.LONGEST_STRIDE / 4, budget);
        Optional<Reason> switching = LabelSwitching.amongModes(own, kernel).map(PilotReason.MODES_ARE_RELABELLINGS::of);
        return new SpaceChain(kernel, own.withNotes(switching.stream().toList()));
    }

    /** The same with draws from the law that it does reach, which for a biased chain is not the target. */
    public SpaceChain stationary(Budget budget) {
        if (!traits().biased() || reference.doubt().isPresent()) return this;
        return new SpaceChain(kernel, Equilibration.ofBiased(reference, kernel, budget));
    }

    public KernelTraits traits() {
        return kernel.traits();
    }

    /** Whether it is a sampler, and no written update. */
    public boolean hasTarget() {
        return kernel.target().isPresent();
    }

    /** Whether its stationary law is a density. It then cannot run away, and any state at which it stays put slows it. */
    public boolean keepsTarget() {
        return hasTarget() && !traits().biased();
    }

    /** Where chains of a written update freeze, if any were seen to. */
    public Optional<Reason> freezing() {
        List<String> names = reference.frozen().stream()
                .map(k -> kernel.labels().get(k))
                .limit(MOST_NAMED)
                .toList();
        return names.isEmpty() ? Optional.empty() : Optional.of(PilotReason.CHAINS_FREEZE_IN_TAIL.of(names));
    }

    /** Chains that start at draws of the reference. */
    public Ensemble ensemble(int chains, Budget budget) {
        return new Ensemble(reference.draws().pick(chains), budget);
    }

    /** Such as "the budget of 6,000,000 gradients". */
    public Reason limit(Budget budget) {
        return CommonReason.BUDGET.of(budget.evaluations(), traits().evaluations());
    }

    /** By one coordinate. */
    public String describe(double[] x, int coordinate) {
        return new Location(kernel, reference.moments(), x).along(coordinate);
    }

    public String describe(double[] x) {
        return Reference.describe(kernel, reference.moments(), x);
    }
}
