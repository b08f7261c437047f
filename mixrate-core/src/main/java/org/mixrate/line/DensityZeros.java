package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.mixrate.line.scan.LimitSequence;

/**
 * The poles of W at the zeros of the density, which follow from exponents and may lie too near for a scan to see.
 *
 * <p>Let w be the density, over that of the proposals if they are independent, and let it vanish as dᵃ at a distance d
 * from a point. The test from there is in doubt only for proposals Y with w(Y) &lt; dᵃ, and its slope in x is a / d. If
 * another zero or a tail gives P(w(Y) &lt; t) ≈ tᶜ, then W has a term in d to the power ac − 1. So a random walk on a
 * beta density has a pole at the end with the smaller exponent, however short its steps are.
 */
final class DensityZeros {
    /** Exponents are read about 1e-8 from a zero and err by about as much. This margin over that is by judgement. */
    private static final double LEAST_EXPONENT = 1e-4;

    private final List<Zero> zeros = new ArrayList<>();

    /** A place where w tends to 0, with its c, and its a if w follows a power of the distance there; otherwise NaN. */
    private record Zero(LimitSequence approach, double a, double c) {}

    DensityZeros(LineChain chain) {
        if (!chain.comparesDensities()) return;
        OptionalDouble step = chain.normalStep();
        double centre = chain.survey().law().quantile(0.5);

        for (LimitSequence approach : chain.structure().layout.approaches()) {
            double[] rungs = approach.rungs();
            // The density is positive at a kink, and its few rungs are too far apart to show an exponent.
            if (approach.isToKink() || rungs.length < 3) continue;
            double[] x = {rungs[rungs.length - 3], rungs[rungs.length - 2], rungs[rungs.length - 1]};
            double[] logQ = chain.logProposal(x);
            double[] logDistance = new double[3];
            for (int k = 0; k < 3; k++) {
                double distance = Math.abs(x[k] - (approach.isTail() ? centre : approach.end));
                logDistance[k] = Math.log(distance);

                if (step.isPresent() && approach.isTail()) logQ[k] = -Math.pow(distance / step.getAsDouble(), 2) / 2;
            }
            add(approach, chain.logImportance(x), logQ, logDistance);
        }
    }

    private void add(LimitSequence approach, double[] logW, double[] logQ, double[] logDistance) {
        double fall = logW[2] - logW[1];
        if (!(fall < -LEAST_EXPONENT)) return;
        double a = fall / (logDistance[2] - logDistance[1]);
        double before = (logW[1] - logW[0]) / (logDistance[1] - logDistance[0]);
        boolean isPower = !approach.isTail() && Math.abs(a - before) < LEAST_EXPONENT * a;
        double c = (logQ[2] - logQ[1] + logDistance[2] - logDistance[1]) / fall;
        if (c >= 0) zeros.add(new Zero(approach, isPower ? a : Double.NaN, c));
    }

    /** 1 − ac, the power of 1 / d in that term of W. It is NaN if there is no such term, or if it has no trend. */
    double power(LimitSequence approach) {
        for (Zero own : zeros) {
            if (!own.approach().equals(approach)) continue;
            double c = Double.POSITIVE_INFINITY;
            for (Zero other : zeros) {
                if (other.approach().end != approach.end) c = Math.min(c, other.c());
            }
            double power = 1 - own.a() * c;
            return Double.isFinite(power) && Math.abs(power) > LEAST_EXPONENT ? power : Double.NaN;
        }
        return Double.NaN;
    }
}
