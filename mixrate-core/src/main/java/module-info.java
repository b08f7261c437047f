/** Chains and their analyses. Start at {@link org.mixrate.Convergence}. */
@SuppressWarnings("module") // The modules that math is exported to are built later.
module org.mixrate.core {
    requires transitive org.jspecify;
    requires ejml.core;
    requires ejml.ddense;
    requires ejml.dsparse;
    requires hipparchus.core;
    requires hipparchus.optim;
    requires org.apache.commons.numbers.core;
    requires org.apache.commons.numbers.gamma;

    exports org.mixrate;
    exports org.mixrate.chain;
    exports org.mixrate.chain.finite;
    exports org.mixrate.finite.transport;
    exports org.mixrate.numerics;
    exports org.mixrate.reason;
    exports org.mixrate.result;
    exports org.mixrate.result.finite;
    exports org.mixrate.sampler;
    exports org.mixrate.math to
            org.mixrate.lang,
            org.mixrate.io;
}
