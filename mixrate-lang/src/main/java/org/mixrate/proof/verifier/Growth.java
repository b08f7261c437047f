package org.mixrate.proof.verifier;

/**
 * Encloses a function on an unbounded region that has a variable t (section 6). At every point its value lies in the
 * range, and also in t^power times the coefficient.
 *
 * @param from the least t on the region, at least 4
 */
record Growth(Range range, double power, Range coefficient, double from) {
    /** An exponential decay is recorded as this power. */
    private static final int DECAY = 8;

    /** Whether an exponent is so short that its sums and products with others like it are exact. */
    static boolean isSimple(double exponent) {
        return Math.abs(exponent) <= 64 && exponent * 1024 == Math.rint(exponent * 1024);
    }

    static Growth flat(Range range, double from) {
        return new Growth(range, 0, range, from);
    }

    /** t times the coefficient. */
    static Growth linear(Range coefficient, double from) {
        return flat(Range.ALL, from).growing(1, coefficient);
    }

    /** The same function, of which it is also known that it lies in t^p times the factor. */
    private Growth growing(double p, Range factor) {
        if (!isSimple(p) || !factor.isBounded()) return flat(range, from);
        Range narrower = range.intersect(factor.times(powerOfT(p)));
        return p == 0 || (p > 0 && narrower.isBounded()) || narrower.isZero()
                ? flat(narrower, from)
                : new Growth(narrower, p, factor, from);
    }

    private Range powerOfT(double p) {
        return new Range(from, Range.INFINITY).pow(p);
    }

    /** The same function, of which it is also known that it lies in the other range. */
    Growth within(Range other) {
        return flat(range.intersect(other), from).growing(power, coefficient);
    }

    Growth plus(Growth other) {
        if (range.isZero()) return other;
        if (other.range.isZero()) return this;
        if (power < other.power) return other.plus(this);
        return flat(range.plus(other.range), from)
                .growing(power, coefficient.plus(other.coefficient.times(powerOfT(other.power - power))));
    }

    Growth plus(Range other) {
        return plus(flat(other, from));
    }

    Growth times(Growth other) {
        return flat(range.times(other.range), from).growing(power + other.power, coefficient.times(other.coefficient));
    }

    Growth times(Range factor) {
        return times(flat(factor, from));
    }

    Growth pow(double k) {
        return flat(range.pow(k), from).growing(power * k, coefficient.pow(k));
    }

    Growth abs() {
        return flat(range.abs(), from).growing(power, coefficient.abs());
    }

    /** For a function of this one, v, that has these values and exceeds max(v, 0) by between 0 and 1. */
    Growth nearPositivePart(Range values) {
        if (power <= 0) return flat(values, from);
        return flat(Range.ALL, from)
                .growing(power, coefficient.positivePart())
                .plus(Range.UNIT)
                .within(values);
    }

    Growth log() {
        if (power <= 0 || range.lo() <= 0) return flat(range.log(), from);
        Range slope = Range.of(from).log().over(Range.of(from)).times(Range.upTo(power));
        Range offset = Range.of(range.lo()).hull(Range.of(coefficient.hi())).log();
        return linear(slope, from).plus(offset).within(range.log());
    }

    /** For a function of this one that has these values, and lies between 0 and its exponential. */
    Growth belowExp(Range values) {
        Range first = Range.of(coefficient.hi() < 0 ? coefficient.hi() : 0).times(from);
        if (power < 1 || first.hi() > -DECAY) return flat(values, from);
        return flat(values, from)
                .growing(-DECAY, Range.UNIT.times(Range.of(from).pow(DECAY)).times(first.exp()));
    }
}
