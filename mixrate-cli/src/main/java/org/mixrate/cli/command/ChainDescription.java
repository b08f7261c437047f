package org.mixrate.cli.command;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Value;

/** Describes a chain as it was read. */
final class ChainDescription {
    private ChainDescription() {}

    /** To open a report's fields. */
    static Fields fields(Chain chain) {
        if (chain instanceof Chain.Sampled sampled) return fields(sampled.target(), Optional.of(sampled.sampler()));
        return new Fields().add("update", chain.toString()).add("support", ends(chain.support()));
    }

    static Fields fields(Target target, Optional<Sampler> sampler) {
        return fields(target).add("sampler", sampler(sampler));
    }

    static Value sampler(Optional<Sampler> sampler) {
        return sampler.isPresent() ? new Value.Words(sampler.get().toString()) : Value.MISSING;
    }

    static Fields fields(Target target) {
        return new Fields().add("target", target.toString()).add("support", ends(target.support()));
    }

    private static Value ends(Support support) {
        return new Value.Series(List.of(Value.exact(support.lower()), Value.exact(support.upper())));
    }

    /** What the chain is meant to reach. */
    static String goal(Chain chain) {
        return chain instanceof Chain.Sampled ? "the target" : "its stationary law";
    }

    /** What the chain does reach. */
    static String limit(Chain chain) {
        return chain.isBiased() ? "its stationary law (which is not the target)" : goal(chain);
    }
}
