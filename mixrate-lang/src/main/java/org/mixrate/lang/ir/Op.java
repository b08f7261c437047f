package org.mixrate.lang.ir;

/**
 * The primitives. The set is closed under differentiation, except that a quantile has first derivatives only.
 *
 * <p>Each has a value in {@link Scalars}, a rule in {@link Derivatives} and an entry in the landmark search; those
 * switches are exhaustive, so the compiler lists what a new one needs. All give NaN for a NaN argument, except where
 * stated.
 */
public enum Op {
    /** The node's immediate. */
    CONSTANT,
    /** The variable whose number is the node's immediate. x is 0. */
    INPUT,

    ADD,
    SUB,
    MUL,
    DIV,
    /** A product of the chain rule: zero if either factor is, whatever the other. */
    ABSORBING_MUL,
    /** A quotient of the chain rule: zero if the numerator is. */
    ABSORBING_DIV,
    /** The power given by the node's immediate, a whole number from 2 up. */
    INTEGER_POW,
    POW,
    SQRT,
    CBRT,

    LESS,
    LESS_EQUAL,
    EQUAL,
    /** The second argument where the first is 1, and the third where it is 0. The other one may be anything. */
    SELECT,
    MAX,
    MIN,
    ABS,
    /** −1 below zero, else 1, so that derivatives at a kink are those of one side. */
    SIGN,
    FLOOR,
    ROUND,

    EXP,
    EXPM1,
    LOG,
    LOG1P,
    LOG1M_EXP,
    LOG_SUM_EXP,
    /** a − b for two logs, but +∞ where they are equal and so large that rounding made them so. */
    LOG_RATIO,
    INV_LOGIT,
    /** log(1 − exp(−eᵘ)), which is u where eᵘ underflows. */
    LOG_INV_CLOGLOG,

    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    ATAN2,
    SINH,
    COSH,
    TANH,
    ASINH,

    ERF,
    ERFC,
    PHI,
    LOG_PHI,
    INV_PHI,
    /** log Φ(u) − log Φ(−u), which turns a normal score into a logistic draw. */
    LOGIT_PHI,
    /** The inverse Mills ratio φ(u) / Φ(u), which is the derivative of log Φ. */
    MILLS,
    /** u + φ(u) / Φ(u), whose terms cancel in the left tail. */
    MILLS_EXCESS,
    /** The lesser of those two, from which the other follows without cancellation: the excess below 0. */
    MILLS_LESSER,
    /** The derivative of the log of the excess, which is a difference that cancels there too. */
    MILLS_EXCESS_GROWTH,
    /** k²/2 − kz + log Φ(z − k), for z and k: the log of the convolution of a normal density with e⁻ᵏᵗ over t > 0. */
    LOG_EXP_MOD_NORMAL,
    /**
     * r − 1 − log r, for log r and r. Both are given, since neither keeps all the digits of the other. The slope passes
     * through log r alone, as the one factor r − 1.
     */
    GAMMA_DEVIANCE,
    TGAMMA,
    LGAMMA,
    /** xᵏ times the kth derivative of what {@link Stirling}'s formula leaves of log Γ. k is the node's immediate. */
    STIRLING_REST,
    /** The polygamma function whose order is the node's immediate; order 0 is digamma. */
    POLYGAMMA,

    /** The quantile at a normal score, given three shapes, of the family whose code is the node's immediate. */
    QUANTILE,
    /** Its derivative in argument k. The immediate is k plus the family's code times {@link #QUANTILE_ARITY}. */
    QUANTILE_SLOPE;

    public static final int QUANTILE_ARITY = 4;

    public boolean compares() {
        return this == LESS || this == LESS_EQUAL || this == EQUAL;
    }
}
