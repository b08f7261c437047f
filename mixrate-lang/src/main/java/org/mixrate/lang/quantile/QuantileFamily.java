package org.mixrate.lang.quantile;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Laws with up to three shape parameters. The prelude calls one by its name, followed by {@code _QUANTILE}. */
public enum QuantileFamily {
    LOG_GAMMA(new LogGammaLaw()),
    LOGIT_BETA(new LogitBetaLaw()),
    SKEW_NORMAL(new SkewNormalLaw()),
    EXP_MOD_NORMAL(new ExpModNormalLaw()),
    VON_MISES(new VonMisesLaw()),
    TRUNCATED_NORMAL(new TruncatedNormalLaw()),
    INVERSE_GAUSSIAN(new InverseGaussianLaw()),
    POLYA_GAMMA(new PolyaGammaLaw()),
    BINOMIAL(null),
    POISSON(null),
    NEG_BINOMIAL(null),
    BETA_BINOMIAL(null),
    GAMMA(new GammaLaw((LogGammaLaw) Objects.requireNonNull(LOG_GAMMA.law)));

    private static final List<QuantileFamily> ALL = List.of(values());

    /** Null for a count. */
    @SuppressWarnings("ImmutableEnumChecker") // A law's tables change none of its values.
    final @Nullable ContinuousLaw law;

    QuantileFamily(@Nullable ContinuousLaw law) {
        this.law = law;
    }

    /** The number that stands for it in the IR. */
    public int code() {
        return ALL.indexOf(this);
    }

    public static QuantileFamily of(int code) {
        return ALL.get(code);
    }

    /** Roughly how many arithmetic operations a quantile or a slope takes. A table is far quicker than an inversion. */
    public int cost() {
        return switch (this) {
            case LOG_GAMMA, GAMMA, TRUNCATED_NORMAL, INVERSE_GAUSSIAN, POLYA_GAMMA -> 200;
            default -> 5000;
        };
    }

    public boolean isDiscrete() {
        return law == null;
    }
}
