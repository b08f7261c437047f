package org.mixrate.proof.statement;

/**
 * A chain on the whole line, as it was written. A proof is about this text, with its decimals read exactly.
 *
 * @param sampler empty for an update
 */
public record ChainText(Kind kind, String formula, String sampler) {
    /** What the formula is. */
    public enum Kind {
        TARGET,
        LOG_DENSITY,
        UPDATE
    }

    /** A sampler such as {@code rwm(step=0.5)} on a named distribution such as {@code normal(0, 1)}. */
    public static ChainText target(String distribution, String sampler) {
        return new ChainText(Kind.TARGET, distribution, sampler);
    }

    /** A sampler on a log density in x, such as {@code -x^4/4}. */
    public static ChainText logDensity(String formula, String sampler) {
        return new ChainText(Kind.LOG_DENSITY, formula, sampler);
    }

    /** Statements that assign x, such as {@code x = normal_rng(0.9 * x, 1);}. */
    public static ChainText update(String statements) {
        return new ChainText(Kind.UPDATE, statements, "");
    }

    @Override
    public String toString() {
        return switch (kind) {
            case TARGET -> plain(sampler) + " on " + plain(formula);
            case LOG_DENSITY -> plain(sampler) + " on the log density " + plain(formula);
            case UPDATE -> "the update { " + plain(formula) + " }";
        };
    }

    /** On one line, and without comments, which could make a theorem seem to be about another chain. */
    private static String plain(String text) {
        return text.replaceAll("//[^\r\n]*|(?s)/\\*.*?\\*/", " ")
                .replaceAll("\\s+", " ")
                .strip();
    }
}
