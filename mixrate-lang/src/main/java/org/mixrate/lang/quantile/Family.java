package org.mixrate.lang.quantile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Laws with up to three shape parameters. The prelude calls one by its name, followed by {@code _QUANTILE}. */
public enum Family {
    LOG_GAMMA,
    LOGIT_BETA,
    SKEW_NORMAL,
    EXP_MOD_NORMAL,
    VON_MISES,
    BINOMIAL,
    POISSON,
    NEG_BINOMIAL,
    BETA_BINOMIAL;

    private static final List<Family> ALL = List.of(values());
    private static final LogConcave GAMMA_LAW = new LogGammaLaw();
    private static final LogConcave BETA_LAW = new LogitBetaLaw();
    private static final LogConcave SKEW_LAW = new SkewNormalLaw();
    private static final LogConcave EXP_MOD_LAW = new ExpModNormalLaw();
    private static final LogConcave VON_MISES_LAW = new VonMisesLaw();

    /** The number that stands for it in the IR. */
    public int code() {
        return ALL.indexOf(this);
    }

    public static Family of(int code) {
        return ALL.get(code);
    }

    public boolean isDiscrete() {
        return law() == null;
    }

    /** Null for a count. */
    @Nullable
    LogConcave law() {
        return switch (this) {
            case LOG_GAMMA -> GAMMA_LAW;
            case LOGIT_BETA -> BETA_LAW;
            case SKEW_NORMAL -> SKEW_LAW;
            case EXP_MOD_NORMAL -> EXP_MOD_LAW;
            case VON_MISES -> VON_MISES_LAW;
            case BINOMIAL, POISSON, NEG_BINOMIAL, BETA_BINOMIAL -> null;
        };
    }
}
