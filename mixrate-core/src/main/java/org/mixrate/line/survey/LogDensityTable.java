package org.mixrate.line.survey;

import org.mixrate.chain.Target;
import org.mixrate.math.DoubleList;

/** The log density at ascending points. */
final class LogDensityTable {
    final double[] x;
    final double[] value;
    /** The largest finite value, or −∞. */
    final double top;

    LogDensityTable(Target.Evaluator target, double[] x) {
        this.x = x;
        value = new double[x.length];
        target.evaluate(x.length, x, value, null, null);
        double highest = Double.NEGATIVE_INFINITY;
        for (double v : value) {
            if (v > highest && v < Double.POSITIVE_INFINITY) highest = v;
        }
        top = highest;
    }

    static double valueAt(Target.Evaluator target, double x) {
        double[] value = new double[1];
        target.evaluate(1, new double[] {x}, value, null, null);
        return value[0];
    }

    int size() {
        return x.length;
    }

    /** The index of the first sample above the point. */
    int above(double point) {
        return DoubleList.rank(x, point);
    }

    /** The index of the last sample below the point. */
    int below(double point) {
        return DoubleList.rank(x, Math.nextDown(point)) - 1;
    }

    /** The log of the mass that sample i stands for. */
    double logMass(int i) {
        return value[i] + Math.log(x[Math.min(i + 1, x.length - 1)] - x[Math.max(i - 1, 0)]);
    }
}
