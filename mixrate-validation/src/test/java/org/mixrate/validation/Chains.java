package org.mixrate.validation;

import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.lang.Formula;

/** Chains from the short texts that the tests are written in. */
final class Chains {
    private Chains() {}

    /** A text with an x in it is a log density; any other names a distribution. The support may be null. */
    static Target target(String text, String support) {
        Support within = support == null ? Support.LINE : Formula.support(support);
        return text.matches(".*\\bx\\b.*") ? Formula.logDensity(text, within) : Formula.target(text, within);
    }

    static Chain.Sampled chain(String target, String support, String sampler) {
        return Formula.sampler(sampler).on(target(target, support));
    }

    static Convergence of(String target, String support, String sampler) {
        return Convergence.of(chain(target, support, sampler));
    }

    static Convergence update(String text, String support) {
        return Convergence.of(
                Chain.of(Formula.update(text, support == null ? Support.LINE : Formula.support(support))));
    }

    static Observable observable(String text) {
        return Formula.observable(text, Support.LINE);
    }

    static Convergence of(String target, String sampler) {
        return of(target, null, sampler);
    }
}
