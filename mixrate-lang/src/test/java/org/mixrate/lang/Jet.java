package org.mixrate.lang;

import org.mixrate.chain.Target;

/** A log density and its first two derivatives at one point. */
record Jet(double value, double gradient, double hessian) {
    static Jet of(String formula, double x) {
        return of(Formula.logDensity(formula).evaluator(), x);
    }

    static Jet of(Target.Evaluator evaluator, double x) {
        double[][] out = new double[3][1];
        evaluator.evaluate(1, new double[] {x}, out[0], out[1], out[2]);
        // Adding zero turns −0 into 0, which a record would tell apart.
        return new Jet(out[0][0] + 0.0, out[1][0] + 0.0, out[2][0] + 0.0);
    }
}
