/** Chains from text: {@link org.mixrate.lang.Formula} reads formulas, and {@link org.mixrate.lang.Stan} programs. */
module org.mixrate.lang {
    requires transitive org.mixrate.core;
    requires hipparchus.core;
    requires org.antlr.antlr4.runtime;
    requires org.apache.commons.numbers.gamma;
    requires tools.jackson.core;

    exports org.mixrate.lang;
    exports org.mixrate.proof;
    exports org.mixrate.proof.statement;
}
