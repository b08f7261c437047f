package org.mixrate.lang.solver;

import org.mixrate.lang.quantile.LowerTails;

/** Functions of two numbers whose expansions have a length that depends on them. Each gives its value and both slopes. */
public enum SpecialFunction implements PointProcedure {
    BESSEL_J((n, x) -> Bessel.ordinary((int) n, x, false)),
    BESSEL_Y((n, x) -> Bessel.ordinary((int) n, x, true)),
    BESSEL_I((n, x) -> Bessel.modifiedFirst((int) n, x)),
    BESSEL_K(Bessel::modifiedSecond),
    LOG_BESSEL_I(Bessel::logModifiedFirst),
    SKEW_NORMAL_BELOW(LowerTails::skewNormal),
    VON_MISES_BELOW(LowerTails::vonMises);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final Rule rule;

    SpecialFunction(Rule rule) {
        this.rule = rule;
    }

    private interface Rule {
        double[] at(double a, double b);
    }

    @Override
    public int results() {
        return 1;
    }

    @Override
    public long cost() {
        return 3000;
    }

    @Override
    public Solution at(double[] point) {
        double[] found = rule.at(point[0], point[1]);
        if (Double.isNaN(found[0])) return Solution.FAILED;
        return new Solution(
                new double[] {found[0]}, adjoints -> new double[] {adjoints[0] * found[1], adjoints[0] * found[2]});
    }
}
