package org.mixrate.line;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.line.scan.LimitSequence;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.survey.TailSlope;
import org.mixrate.math.DoubleList;

/**
 * What can be said of a tail beyond the last point from which a whole step can be computed. The thresholds are margins
 * chosen by judgement.
 */
interface TailExtrapolation {
    /** Whether a rate that holds up to x goes on holding. */
    boolean getsNoWorseBeyond(double x);

    /** Whether an obstacle that shows at x goes on showing. */
    boolean getsNoBetterBeyond(double x);

    /** Whether the rejection probability is known to tend to 1, even if no step that can be computed shows it. */
    default boolean sticks() {
        return false;
    }

    static TailExtrapolation of(LineChain chain, LimitSequence approach) {
        Survey survey = chain.survey();
        Optional<TailSlope> tail = approach.isTail() ? survey.tail(approach.direction) : Optional.empty();
        if (!chain.hasTarget()) return new OfUpdate(chain, tail);
        Optional<Target> proposal = chain.independentProposal();
        return proposal.isPresent()
                ? new OfImportance(survey, proposal.get(), approach)
                : new OfLocalSampler(tail, chain.followsGradient());
    }

    /** A local sampler depends on the slope of the log density and, if it follows the gradient, on its curvature. */
    record OfLocalSampler(Optional<TailSlope> tail, boolean usesGradient) implements TailExtrapolation {
        @Override
        public boolean getsNoWorseBeyond(double x) {
            return tail.isEmpty()
                    || !(tail.get().slackensBeyond(x)
                            || (usesGradient && tail.get().stiffensBeyond(x)));
        }

        @Override
        public boolean getsNoBetterBeyond(double x) {
            return tail.isEmpty() || !tail.get().softensBeyond(x);
        }
    }

    /** An update T is followed outward by its slope, the mean of |ΔT / Δx| on common draws. */
    record OfUpdate(LineChain chain, Optional<TailSlope> tail) implements TailExtrapolation {
        private static final double RATIO = 64;
        private static final int POINTS = 12;

        /** The slope has changed if it moves by this share of its distance from 1. */
        private static final double CHANGE = 0.02;

        /** It must move by this much besides, which allows for the error of a slope near 1. */
        private static final double LEAST_CHANGE = 1e-6;

        @Override
        public boolean getsNoWorseBeyond(double x) {
            return !changes(x, 1);
        }

        @Override
        public boolean getsNoBetterBeyond(double x) {
            return !changes(x, -1);
        }

        private boolean changes(double x, int sign) {
            if (tail.isEmpty()) return false;
            DoubleBinaryOperator meanSlope = chain.meanSlope();
            double origin = tail.get().origin();
            double distance = x - origin;
            double first = meanSlope.applyAsDouble(origin + distance / 2, x);
            for (int k = 0; k < POINTS; k++, distance *= RATIO) {
                double slope = meanSlope.applyAsDouble(origin + distance, origin + RATIO * distance);
                if (sign * (slope - first) > CHANGE * Math.abs(1 - first) + LEAST_CHANGE) return true;
            }
            return false;
        }
    }

    /** An independence sampler sticks where the importance weight π / q is large, and nowhere else. */
    final class OfImportance implements TailExtrapolation {
        /** A rise that keeps this share of its earlier size is taken to go on without bound. */
        private static final double STEADY = 0.95;

        /** A smaller rise of the log weight changes no rate in the digits that are given. */
        private static final double LEAST_RISE = 1e-6;

        /** A log weight can be read while its rounding is below this share of it. */
        private static final double READABLE = 1e-3;

        private final int direction;
        private final double[] x;
        private final double[] logWeight;
        private final double[] noise;
        private final boolean uncovered;

        OfImportance(Survey survey, Target proposal, LimitSequence approach) {
            direction = approach.direction;
            Support covered = proposal.support();
            uncovered = direction < 0 ? covered.lower() > approach.end : covered.upper() < approach.end;
            DoubleList points = new DoubleList();
            double point = Arrays.stream(approach.rungs()).findFirst().orElse(approach.end);
            while (survey.contains(point) && Math.abs(point - approach.end) > 1e-290) {
                points.add(point);
                double next = approach.isTail()
                        ? point + direction * Math.abs(point - survey.modes()[0])
                        : point / 2 + approach.end / 2;
                if (Math.abs(next - approach.end) < 64 * Math.ulp(next)) break;
                point = next;
            }
            x = points.toArray();
            logWeight = new double[x.length];
            noise = new double[x.length];
            survey.target().evaluator().evaluate(x.length, x, logWeight, null, null);
            proposal.evaluator().evaluate(x.length, x, noise, null, null);
            for (int i = 0; i < x.length; i++) {
                double rounding = 16 * Math.ulp(Math.min(Math.abs(logWeight[i]), Math.abs(noise[i])));
                logWeight[i] -= noise[i];
                noise[i] = LEAST_RISE + rounding;
            }
        }

        @Override
        public boolean getsNoWorseBeyond(double point) {
            double highest = Double.NEGATIVE_INFINITY;
            for (int i = 0; i < x.length; i++) {
                if (i == 0 || direction * (x[i - 1] - point) < 0) highest = Math.max(highest, logWeight[i]);
                else if (logWeight[i] - noise[i] > highest) return false;
            }
            return true;
        }

        @Override
        public boolean getsNoBetterBeyond(double point) {
            return sticks();
        }

        /** Whether the log weight rises steadily, or ever faster, at the last points where rounding lets it be read. */
        @Override
        public boolean sticks() {
            int last = x.length - 1;
            while (last >= 0
                    && !(Double.isFinite(logWeight[last]) && noise[last] < READABLE * (1 + Math.abs(logWeight[last]))))
                last--;
            if (uncovered || last < 8) return uncovered;
            double earlier = logWeight[last - 4] - logWeight[last - 8];
            return earlier > 10 * noise[last - 4] && logWeight[last] - logWeight[last - 4] > STEADY * earlier;
        }
    }
}
