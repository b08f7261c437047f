package org.mixrate.coupling.nuts;

import java.util.List;
import org.mixrate.chain.NutsSettings;

/** Chains under one setting that have ended or were given up: replicates, or those of a run that Stan has finished. */
final class ChainSet {
    final NutsSettings settings;
    final List<StanChain> chains;

    private final int draws;
    private final long spent;

    ChainSet(NutsSettings settings, List<StanChain> chains, int draws, long spent) {
        this.settings = settings;
        this.chains = List.copyOf(chains);
        this.draws = draws;
        this.spent = spent;
    }

    /** The draws of the shortest complete chain. */
    int draws() {
        return draws;
    }

    /** Whether the chains made all the draws of their setting. */
    boolean hasAllDraws() {
        return draws >= settings.drawsPerChain();
    }

    /** The gradients that were spent on simulating them. */
    long spent() {
        return spent;
    }

    List<StanChain> complete() {
        return chains.stream().filter(StanChain::isComplete).toList();
    }
}
