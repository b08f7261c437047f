package org.mixrate.line;

import java.util.Optional;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.line.scan.LimitSequence;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.survey.TailSlope;
import org.mixrate.line.update.UpdateProbe;
import org.mixrate.math.DoubleList;

/** What can be said of an approach beyond the last point from which a whole step can be computed. */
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
        if (chain.chain() instanceof Chain.Written written) return new OfUpdate(written.update(), tail);
        Sampler sampler = chain.sampler().orElseThrow();
        Optional<Target> proposal = sampler.proposalDensity();
        return proposal.isPresent()
                ? new OfImportance(survey, proposal.get(), approach)
                : new OfPull(tail, sampler.followsGradient());
    }

    /** A local sampler feels the slope of the log density and, through the gradient, its stiffness. */
    record OfPull(Optional<TailSlope> tail, boolean usesGradient) implements TailExtrapolation {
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

    /** A written update is followed outward by its slope, the mean |ΔT / Δx| on common scores. */
    record OfUpdate(Update update, Optional<TailSlope> tail) implements TailExtrapolation {
        private static final double RATIO = 64;
        private static final int RUNGS = 12;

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
            UpdateProbe pilot = new UpdateProbe(update);
            double origin = tail.get().origin();
            double distance = x - origin;
            double first = pilot.slope(origin + distance / 2, x);
            for (int k = 0; k < RUNGS; k++, distance *= RATIO) {
                double slope = pilot.slope(origin + distance, origin + RATIO * distance);
                if (sign * (slope - first) > 0.02 * Math.abs(1 - first) + 1e-6) return true;
            }
            return false;
        }
    }

    /** An independence sampler sticks where the importance weight π / q is large, and nowhere else. */
    final class OfImportance implements TailExtrapolation {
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
            double[] rungs = approach.rungs();
            double point = rungs.length == 0 ? approach.end : rungs[0];
            for (; survey.contains(point) && Math.abs(point - approach.end) > 1e-290; ) {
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
                noise[i] = 1e-6 + rounding;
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

        /** The weight rises by steady or growing amounts on the last rungs at which rounding lets it be read. */
        @Override
        public boolean sticks() {
            int last = x.length - 1;
            while (last >= 0
                    && !(Double.isFinite(logWeight[last]) && noise[last] < 1e-3 * (1 + Math.abs(logWeight[last]))))
                last--;
            if (uncovered || last < 8) return uncovered;
            double earlier = logWeight[last - 4] - logWeight[last - 8];
            return earlier > 10 * noise[last - 4] && logWeight[last] - logWeight[last - 4] > 0.95 * earlier;
        }
    }
}
