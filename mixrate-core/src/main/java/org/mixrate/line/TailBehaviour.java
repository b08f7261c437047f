package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.scan.LimitSequence;
import org.mixrate.line.spectrum.TailLimit;
import org.mixrate.line.survey.TailSlope;
import org.mixrate.math.Rounding;
import org.mixrate.math.Vectors;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.Reason;

/**
 * What a chain does toward one infinite tail, end of the support or break, and whether that rules out a geometric rate.
 * A Metropolis chain has none if its rejection probability tends to 1 (Roberts and Tweedie, 1996), or if its steps stay
 * short in a tail that is heavier than exponential (Mengersen and Tweedie, 1996).
 *
 * <p>Each limit is read from the steps at the last few points of a geometric sequence. The thresholds are margins
 * chosen by judgement.
 */
final class TailBehaviour {
    private static final Accuracy ACCURACY = new Accuracy(1e-11);
    private static final int POINTS_JUDGED = 4;
    /** A smaller acceptance probability counts as zero. */
    private static final double NO_ACCEPTANCE = 1e-8;

    /** The bulk must accept this often for a fall to zero in a tail to mean anything. */
    private static final double BULK_ACCEPTANCE = 1e3 * NO_ACCEPTANCE;

    /** In a steep tail a short step is still accepted half the time, so only a fall below this counts. */
    private static final double LOW_ACCEPTANCE = 0.25;

    /** A chain that rejects more often than this is stuck, and is not said to escape. */
    private static final double STUCK = 0.999;

    /** A mean move of less than this share of the step is rounding. */
    private static final double ROUNDING = Rounding.RELATIVE;

    /** The drift tends to zero if each point has less than this share of the drift at the one before. */
    private static final double DRIFT_DECAY = 0.7;

    /** A power law must fall by this much in logs at each point, and by {@link #STEADY} times its first fall. */
    private static final double LEAST_FALL = 1e-4;

    private static final double STEADY = 0.99;

    /** Steps stay short if their mean square grows by less than this factor over the points. */
    private static final double STEP_GROWTH = 1.5;

    /** A step can be followed by its mean alone if its sd is below this share of its length. */
    private static final double NARROW_LANDING = 0.01;

    /** A step is used only if the error in its mass is below this share of its acceptance probability. */
    private static final double WORST_ERROR = 1e-4;

    /** The drift is proportional to the distance if it grows by at least this share of the same ratio. */
    private static final double PROPORTIONAL = 0.9999;

    final LimitSequence approach;
    private final LineChain chain;
    private final Optional<TailSlope> tail;
    private final TailExtrapolation extrapolation;
    /** The steps from the farthest points at which they could be computed, in outward order. */
    private final List<OneStepLaw> far = new ArrayList<>();

    TailBehaviour(LimitSequence approach, LineChain chain) {
        this.approach = approach;
        this.chain = chain;
        tail = approach.isTail() ? chain.survey().tail(approach.direction) : Optional.empty();
        extrapolation = TailExtrapolation.of(chain, approach);
        double[] points = approach.rungs();
        for (int k = points.length - 1; k >= 0 && far.size() < POINTS_JUDGED; k--) {
            OneStepLaw stepLaw = chain.steps().stepLaw(points[k], ACCURACY);
            if (stepLaw.massError() < Math.max(NO_ACCEPTANCE / 10, WORST_ERROR * stepLaw.acceptance()))
                far.add(0, stepLaw);
            else far.clear();
        }
    }

    /** Why no geometric rate exists, if this limit shows a reason. */
    Optional<Reason> obstacle() {
        if (extrapolation.sticks() || (far.size() == POINTS_JUDGED && acceptanceDies()))
            return here(LineRateReason.REJECTION_TENDS_TO_ONE);
        if (tail.isEmpty() || far.size() < POINTS_JUDGED || !stepsStayShort()) return Optional.empty();
        if (!chain.hasTarget()) return driftDies() ? here(LineRateReason.INWARD_DRIFT_VANISHES) : Optional.empty();
        return tail.get().isHeavierThanExponential() ? here(LineRateReason.SUBEXPONENTIAL_TARGET) : Optional.empty();
    }

    /** Why the chain has no stationary law, if this limit shows a reason. */
    Optional<Reason> escape() {
        if (tail.isEmpty() || far.size() < POINTS_JUDGED || last().rejection() > STUCK) return Optional.empty();
        if (!extrapolation.getsNoBetterBeyond(last().x())) return Optional.empty();

        if (overshoots(tail.get())) {
            Optional<Reason> overshoot = here(LineChainReason.UPDATE_OVERSHOOTS);
            return chain.hasTarget() ? overshoot.map(LineChainReason.SAMPLER_OVERSHOOTS::of) : overshoot;
        }
        boolean outward = !chain.hasTarget()
                && (stepsStayShort() || (approach.direction < 0 ? last().highest() : last().lowest()) == 0);
        for (OneStepLaw stepLaw : far) outward &= inwardDrift(stepLaw) < ROUNDING;
        return outward ? here(LineChainReason.NO_INWARD_DRIFT) : Optional.empty();
    }

    private Optional<Reason> here(Reason.Code code) {
        return Optional.of(code.of(chain.place(approach.end)));
    }

    private OneStepLaw last() {
        return far.get(far.size() - 1);
    }

    /** The mean move toward the centre, in root mean square moves. */
    private double inwardDrift(OneStepLaw stepLaw) {
        return -approach.direction * stepLaw.moment(1) / Math.sqrt(stepLaw.moment(2));
    }

    private boolean driftDies() {
        boolean vanishes = true;
        for (int k = 1; k < far.size(); k++) {
            vanishes &= inwardDrift(far.get(k))
                    < DRIFT_DECAY * inwardDrift(far.get(k - 1))
                            + 10 * far.get(k).massError();
        }
        return (vanishes || fallsAsAPower(this::inwardDrift)) && extrapolation.getsNoBetterBeyond(last().x());
    }

    /** Whether acceptance is zero at the last points, or falls along them as a steady power of the distance. */
    private boolean acceptanceDies() {
        if (!extrapolation.getsNoBetterBeyond(last().x())) return false;
        boolean low = tail.isEmpty() || last().acceptance() < LOW_ACCEPTANCE;
        if (low && fallsAsAPower(OneStepLaw::acceptance)) return true;
        boolean vanishes = far.stream().skip(1).allMatch(stepLaw -> stepLaw.acceptance() < NO_ACCEPTANCE);
        // A random walk that is merely far too long is refused everywhere, and has a rate all the same.
        return vanishes && (chain.followsGradient() || acceptsInTheBulk());
    }

    private boolean fallsAsAPower(ToDoubleFunction<OneStepLaw> figure) {
        double[] values = Vectors.of(far, figure);
        double firstFall = Math.log(values[0] / values[1]);
        for (int k = 1; k < values.length; k++) {
            double fall = Math.log(values[k - 1] / values[k]);
            if (!(fall > LEAST_FALL + 100 * far.get(k).massError() / Math.abs(values[k]) && fall > STEADY * firstFall))
                return false;
        }
        return true;
    }

    private boolean acceptsInTheBulk() {
        return chain.steps()
                        .stepLaw(chain.survey().law().quantile(0.7), ACCURACY)
                        .acceptance()
                > BULK_ACCEPTANCE;
    }

    private boolean stepsStayShort() {
        return last().moment(2) / last().acceptance()
                < STEP_GROWTH * far.get(0).moment(2) / far.get(0).acceptance();
    }

    /** Whether two steps from far out, each across the centre, end no nearer than they began. */
    private boolean overshoots(TailSlope own) {
        Optional<TailSlope> opposite = chain.survey().tail(-approach.direction);
        OneStepLaw first = last();
        if (opposite.isEmpty() || first.rejection() > 0) return false;
        double out = first.moment(1) / first.acceptance();
        double landing = first.x() + out;
        if (!(approach.direction * (landing - opposite.get().origin()) < 0)) return false;
        if (opposite.get().softensBeyond(landing) || first.spread() > NARROW_LANDING * Math.abs(out)) return false;
        OneStepLaw second = chain.steps().stepLaw(landing, ACCURACY);
        if (!second.isResolved()) return Math.abs(out) > 4 * Math.abs(first.x() - own.origin());
        return approach.direction * (out + second.moment(1) / second.acceptance()) >= -ROUNDING * Math.abs(out);
    }

    /** Whether the steps grow in proportion to the distance, so that a polynomial weight suffices. */
    boolean isProportional() {
        if (tail.isEmpty() || far.size() < 2) return false;
        OneStepLaw before = far.get(far.size() - 2);
        double origin = tail.get().origin();
        return last().moment(1) / before.moment(1) > PROPORTIONAL * (last().x() - origin) / (before.x() - origin);
    }

    /** The power of the distance with which the time to drift back from this tail grows; 0 if none is seen. */
    double returnTimeExponent() {
        if (tail.isEmpty() || far.size() < 2) return 0;
        OneStepLaw before = far.get(far.size() - 2);
        double origin = tail.get().origin();
        double exponent = 1
                - Math.log(last().moment(1) / before.moment(1))
                        / Math.log((last().x() - origin) / (before.x() - origin));
        return exponent > 0 ? exponent : 0;
    }

    /** The rate that the rejections or an exponential tail impose here, or 0. */
    double tailLimit() {
        if (far.size() < 2) return 0;
        double sticking = last().rejection() - last().massError();
        if (tail.isEmpty() || (chain.survey().mayRipple() && !chain.survey().isBlackBox())) return sticking;
        return Math.max(sticking, TailLimit.between(far.get(far.size() - 2).x(), last().x(), chain.steps()));
    }

    /** Whether the chain may do worse beyond x, so that the step from x does not speak for the rest. */
    boolean changesBeyond(double x) {
        return !extrapolation.getsNoWorseBeyond(x);
    }
}
