package org.mixrate.cli.line;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.cli.describe.Subject;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Value;

/** Describes a chain as it was read. */
public final class ChainDescription {
    private ChainDescription() {}

    static Subject subject(Chain chain) {
        boolean circular = chain.support().circular();
        return new Subject(
                chain.toString(),
                fields(chain),
                chain instanceof Chain.Sampled ? "the target" : "its stationary law",
                chain.isBiased(),
                circular ? "the means of sin(x) and cos(x) are" : "the mean is",
                "the worse of the 0.1% and 99.9% quantiles",
                circular ? "is measured along the arc" : "");
    }

    /** To open a report's fields. */
    static Fields fields(Chain chain) {
        if (chain instanceof Chain.Sampled sampled) return fields(sampled.target(), Optional.of(sampled.sampler()));
        return new Fields().add("update", chain.toString()).add("support", ends(chain.support()));
    }

    static Fields fields(Target target, Optional<Sampler> sampler) {
        return fields(target).add("sampler", Value.words(sampler));
    }

    static Subject subject(Target target) {
        return Subject.plain(target.toString(), fields(target));
    }

    private static Fields fields(Target target) {
        return new Fields().add("target", target.toString()).add("support", ends(target.support()));
    }

    public static Value ends(Support support) {
        return Value.numbers(List.of(support.lower(), support.upper()));
    }
}
