/** Chains and their analyses. Start at {@link org.mixrate.Convergence}. */
module org.mixrate.core {
    requires transitive org.jspecify;
    requires ejml.core;
    requires ejml.ddense;
    requires hipparchus.core;
    requires hipparchus.optim;
    requires org.apache.commons.numbers.core;
    requires org.apache.commons.numbers.gamma;

    exports org.mixrate;
    exports org.mixrate.chain;
    exports org.mixrate.chain.finite;
    exports org.mixrate.finite.transport;
    exports org.mixrate.numerics;
    exports org.mixrate.result;
    exports org.mixrate.result.finite;
}
