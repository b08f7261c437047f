package org.mixrate.proof.verifier;

import java.math.BigDecimal;

/**
 * The real numbers from lo to hi, either of which may be infinite. Each operation gives a range that holds its result
 * for all arguments at which it is defined (section 3).
 */
record Range(double lo, double hi) {
    static final double INFINITY = Double.POSITIVE_INFINITY;
    static final Range ZERO = of(0);
    static final Range ONE = of(1);
    static final Range UNIT = new Range(0, 1);
    static final Range SIGNS = new Range(-1, 1);
    static final Range ALL = new Range(-INFINITY, INFINITY);
    static final Range PI = new Range(Math.nextDown(Math.PI), Math.nextUp(Math.PI));

    /** Above this size, the rounding error of a product is itself a double, and so fma finds it. */
    private static final double CLEAR_OF_UNDERFLOW = 1e-200;

    Range {
        if (!(lo <= hi && lo < INFINITY && hi > -INFINITY))
            throw new IllegalStateException("no real number lies from " + lo + " to " + hi);
    }

    static Range of(double point) {
        return new Range(point, point);
    }

    static Range of(BigDecimal decimal) {
        double near = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, decimal.doubleValue()));
        double lo = near;
        double hi = near;
        while (lo > -INFINITY && new BigDecimal(lo).compareTo(decimal) > 0) lo = Math.nextDown(lo);
        while (hi < INFINITY && new BigDecimal(hi).compareTo(decimal) < 0) hi = Math.nextUp(hi);
        return new Range(lo, hi);
    }

    /** From 0 to a bound, which may be infinite. */
    static Range upTo(double bound) {
        return new Range(0, bound);
    }

    /** From two values that are each within a unit in the last place. Below a power of 2, that unit is two doubles. */
    private static Range fromLibrary(double lo, double hi) {
        return new Range(Math.nextDown(Math.nextDown(lo)), Math.nextUp(Math.nextUp(hi)));
    }

    boolean isPoint() {
        return lo == hi;
    }

    boolean isZero() {
        return lo == 0 && hi == 0;
    }

    boolean isBounded() {
        return magnitude() < INFINITY;
    }

    double magnitude() {
        return Math.max(-lo, hi);
    }

    /** Some point of a bounded range, near its middle. */
    double middle() {
        return Math.max(lo, Math.min(hi, lo / 2 + hi / 2));
    }

    Range hull(Range other) {
        return new Range(Math.min(lo, other.lo), Math.max(hi, other.hi));
    }

    /** For two enclosures of one value. */
    Range intersect(Range other) {
        return new Range(Math.max(lo, other.lo), Math.min(hi, other.hi));
    }

    Range negate() {
        return new Range(-hi, -lo);
    }

    Range plus(Range other) {
        if (isZero()) return other;
        if (other.isZero()) return this;
        double low = lo + other.lo;
        double high = hi + other.hi;
        // The difference of a sum and its larger part is exact (Dekker), so this tells whether the sum is.
        if (isPoint() && other.isPoint() && low - lo == other.lo && low - other.lo == lo) return of(low);
        // A sum of doubles that rounds to 0 is 0.
        return new Range(low == 0 ? 0 : Math.nextDown(low), high == 0 ? 0 : Math.nextUp(high));
    }

    Range minus(Range other) {
        return plus(other.negate());
    }

    Range times(Range other) {
        if (isZero() || other.isZero()) return ZERO;
        double a = product(lo, other.lo);
        if (isPoint() && other.isPoint() && Math.abs(a) > CLEAR_OF_UNDERFLOW && Math.fma(lo, other.lo, -a) == 0)
            return of(a);
        double b = product(lo, other.hi);
        double c = product(hi, other.lo);
        double d = product(hi, other.hi);
        double low = Math.nextDown(Math.min(Math.min(a, b), Math.min(c, d)));
        double high = Math.nextUp(Math.max(Math.max(a, b), Math.max(c, d)));
        if ((lo >= 0 && other.lo >= 0) || (hi <= 0 && other.hi <= 0)) low = Math.max(low, 0);
        if ((lo >= 0 && other.hi <= 0) || (hi <= 0 && other.lo >= 0)) high = Math.min(high, 0);
        return new Range(low, high);
    }

    Range times(double factor) {
        return times(of(factor));
    }

    private static double product(double a, double b) {
        return a == 0 || b == 0 ? 0 : a * b;
    }

    Range reciprocal() {
        if (hi <= 0 && lo < 0) return negate().reciprocal().negate();
        if (lo < 0 || hi == 0) return ALL;
        if (isPoint() && Math.fma(1 / lo, lo, -1) == 0) return of(1 / lo);
        return new Range(Math.max(0, Math.nextDown(1 / hi)), lo == 0 ? INFINITY : Math.nextUp(1 / lo));
    }

    Range over(Range other) {
        return times(other.reciprocal());
    }

    Range abs() {
        return new Range(Math.max(0, Math.max(lo, -hi)), magnitude());
    }

    /** The derivative of abs. Its value at 0 does not matter, and so is left out. */
    Range sign() {
        return lo >= 0 ? ONE : hi <= 0 ? of(-1) : SIGNS;
    }

    /** max(v, 0). */
    Range positivePart() {
        return new Range(Math.max(lo, 0), Math.max(hi, 0));
    }

    /** A fractional power is that of the positive numbers in the range. */
    Range pow(double k) {
        if (k != Math.rint(k)) return log().times(k).exp();
        if (k < 0) return pow(-k).reciprocal();
        if (k == 0) return ONE;
        if (k == 1) return this;
        if (k % 2 == 0) {
            Range root = abs().pow(k / 2);
            return root.times(root);
        }
        if (lo < 0 && hi > 0) return new Range(lo, 0).pow(k).hull(upTo(hi).pow(k));
        return times(pow(k - 1));
    }

    Range exp() {
        if (isZero()) return ONE;
        return fromLibrary(StrictMath.exp(lo), StrictMath.exp(hi)).positivePart();
    }

    /** Of the positive numbers in the range. */
    Range log() {
        return fromLibrary(lo <= 0 ? -INFINITY : StrictMath.log(lo), StrictMath.log(hi));
    }

    Range atan() {
        return fromLibrary(StrictMath.atan(lo), StrictMath.atan(hi));
    }

    Range sin() {
        return isBounded() ? wave(StrictMath.sin(middle()), StrictMath.cos(middle())) : SIGNS;
    }

    Range cos() {
        return isBounded() ? wave(StrictMath.cos(middle()), -StrictMath.sin(middle())) : SIGNS;
    }

    /** Taylor's theorem about the middle, for a function that is at most 1 in size, as is its second derivative. */
    private Range wave(double value, double slope) {
        Range offset = minus(of(middle()));
        return fromLibrary(value, value)
                .plus(fromLibrary(slope, slope).times(offset))
                .plus(SIGNS.times(offset.pow(2)).times(0.5))
                .intersect(SIGNS);
    }

    /** 1 / (1 + exp(−v)). */
    Range logistic() {
        return ONE.plus(negate().exp()).reciprocal().intersect(UNIT);
    }

    /** log(1 + exp v). It exceeds max(v, 0), and beyond 700 by less than the step to the next double. */
    Range softplus() {
        return hi > 700
                ? new Range(Math.max(lo, 0), Math.nextUp(hi))
                : ONE.plus(exp()).log().positivePart();
    }
}
