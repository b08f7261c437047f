package org.mixrate.lang.quantile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Laws with up to three shape parameters. The prelude calls one by its name, followed by {@code _QUANTILE}. */
public enum QuantileFamily {
    LOG_GAMMA(new LogGammaLaw()),
    LOGIT_BETA(new LogitBetaLaw()),
    SKEW_NORMAL(new SkewNormalLaw()),
    EXP_MOD_NORMAL(new ExpModNormalLaw()),
    VON_MISES(new VonMisesLaw()),
    BINOMIAL(null),
    POISSON(null),
    NEG_BINOMIAL(null),
    BETA_BINOMIAL(null);

    private static final List<QuantileFamily> ALL = List.of(values());

    /** Null for a count. */
    @SuppressWarnings("ImmutableEnumChecker") // A law has no state.
    final @Nullable LogConcave law;

    QuantileFamily(@Nullable LogConcave law) {
        this.law = law;
    }

    /** The number that stands for it in the IR. */
    public int code() {
        return ALL.indexOf(this);
    }

    public static QuantileFamily of(int code) {
        return ALL.get(code);
    }

    public boolean isDiscrete() {
        return law == null;
    }
}
