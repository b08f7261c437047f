package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Sampler;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.scan.LimitSequence;
import org.mixrate.line.spectrum.TailLimit;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.survey.TailSlope;

/** What a chain does along one approach to a tail or a wall, and whether that rules out a geometric rate. */
final class TailBehaviour {
    private static final Accuracy ACCURACY = new Accuracy(1e-11);
    private static final int RUNGS_JUDGED = 4;
    private static final double NO_ACCEPTANCE = 1e-8;

    private final LimitSequence approach;
    private final String place;
    private final Survey survey;
    private final OneStepLaws steps;
    private final Optional<Sampler> sampler;
    private final Optional<TailSlope> tail;
    private final TailExtrapolation horizon;
    /** The steps from the farthest rungs that could be computed, outward. */
    private final List<OneStepLaw> far = new ArrayList<>();

    TailBehaviour(LimitSequence approach, LineChain chain) {
        this.approach = approach;
        place = Wording.place(chain.chain(), approach.end);
        steps = chain.steps();
        survey = chain.survey();
        sampler = chain.sampler();
        tail = approach.isTail() ? survey.tail(approach.direction) : Optional.empty();
        horizon = TailExtrapolation.of(chain, approach);
        double[] rungs = approach.rungs();
        for (int k = rungs.length - 1; k >= 0 && far.size() < RUNGS_JUDGED; k--) {
            OneStepLaw stepLaw = steps.stepLaw(rungs[k], ACCURACY);
            if (stepLaw.massError() < Math.max(1e-9, 1e-4 * stepLaw.acceptance())) far.add(0, stepLaw);
            else far.clear();
        }
    }

    /** Why no geometric rate exists, if this approach shows a reason. */
    Optional<String> obstacle() {

        if (horizon.sticks() || (far.size() == RUNGS_JUDGED && acceptanceDies())) {
            return Optional.of("the rejection probability tends to 1 " + place
                    + ", so the chain sticks there for longer than any rate allows");
        }
        if (tail.isEmpty() || far.size() < RUNGS_JUDGED || !stepsStayShort()) return Optional.empty();
        if (sampler.isPresent() && tail.get().isHeavierThanExponential()) {
            return Optional.of("the target is heavier than exponential " + place
                    + ", so the inward drift dies away there while the steps stay short");
        }
        if (sampler.isEmpty() && driftDies()) {
            return Optional.of("the inward drift dies away " + place + " while the steps stay short");
        }
        return Optional.empty();
    }

    /** Why the chain has no stationary law, if this approach shows a reason. */
    Optional<String> escape() {
        if (tail.isEmpty() || far.size() < RUNGS_JUDGED || last().rejection() > 0.999) return Optional.empty();
        if (!horizon.getsNoBetterBeyond(last().x())) return Optional.empty();

        if (overshoots(tail.get())) {
            return Optional.of("the chain escapes: " + place + " each step overshoots the centre and lands at least as"
                    + " far out as it began"
                    + (sampler.isPresent() ? "; a shorter step, or a Metropolis test, may help" : ""));
        }
        boolean outward = sampler.isEmpty()
                && (stepsStayShort() || (approach.direction < 0 ? last().highest() : last().lowest()) == 0);
        for (OneStepLaw stepLaw : far) outward &= inwardDrift(stepLaw) < 1e-13;
        return outward ? Optional.of("the chain wanders off: it has no inward drift " + place) : Optional.empty();
    }

    private OneStepLaw last() {
        return far.get(far.size() - 1);
    }

    /** The mean move toward the centre, in root mean square moves. */
    private double inwardDrift(OneStepLaw stepLaw) {
        return -approach.direction * stepLaw.moment(1) / Math.sqrt(stepLaw.moment(2));
    }

    private boolean driftDies() {
        double[] drifts = new double[far.size()];
        double[] errors = new double[far.size()];
        for (int k = 0; k < drifts.length; k++) {
            drifts[k] = inwardDrift(far.get(k));
            errors[k] = far.get(k).massError();
        }
        boolean nil = true;
        for (int k = 1; k < drifts.length; k++) nil &= drifts[k] < 0.7 * drifts[k - 1] + 10 * errors[k];
        return (nil || fallsAsAPower(drifts, errors)) && horizon.getsNoBetterBeyond(last().x());
    }

    /** Acceptance is nil on the last rungs, or falls along them as a steady power of the distance. */
    private boolean acceptanceDies() {
        if (!horizon.getsNoBetterBeyond(last().x())) return false;
        double[] acceptances = new double[far.size()];
        double[] errors = new double[far.size()];
        boolean nil = true;
        for (int k = 0; k < acceptances.length; k++) {
            acceptances[k] = far.get(k).acceptance();
            errors[k] = far.get(k).massError();
            nil &= k == 0 || acceptances[k] < NO_ACCEPTANCE;
        }
        // A random walk that is merely far too long is refused everywhere, and has a rate all the same.
        boolean usesGradient = sampler.isPresent() && sampler.get().followsGradient();
        // Where a short step first feels a steep tail, acceptance falls as well, but only from 1 to a half.
        boolean low = tail.isEmpty() || last().acceptance() < 0.25;
        return (low && fallsAsAPower(acceptances, errors)) || (nil && (usesGradient || acceptsInTheBulk()));
    }

    private static boolean fallsAsAPower(double[] values, double[] errors) {
        double firstFall = Math.log(values[0] / values[1]);
        for (int k = 1; k < values.length; k++) {
            double fall = Math.log(values[k - 1] / values[k]);
            if (!(fall > 1e-4 + 100 * errors[k] / Math.abs(values[k]) && fall > 0.99 * firstFall)) return false;
        }
        return true;
    }

    private boolean acceptsInTheBulk() {
        return steps.stepLaw(survey.law().quantile(0.7), ACCURACY).acceptance() > 1e3 * NO_ACCEPTANCE;
    }

    private boolean stepsStayShort() {
        return last().moment(2) / last().acceptance()
                < 1.5 * far.get(0).moment(2) / far.get(0).acceptance();
    }

    /** Two steps from far out, each across the centre, end no nearer than they began. */
    private boolean overshoots(TailSlope own) {
        Optional<TailSlope> opposite = survey.tail(-approach.direction);
        OneStepLaw first = last();
        if (opposite.isEmpty() || first.rejection() > 0) return false;
        double out = first.moment(1) / first.acceptance();
        double landing = first.x() + out;
        if (!(approach.direction * (landing - opposite.get().origin()) < 0)) return false;
        if (opposite.get().softensBeyond(landing) || first.spread() > 0.01 * Math.abs(out)) return false;
        OneStepLaw second = steps.stepLaw(landing, ACCURACY);
        if (!second.isResolved()) return Math.abs(out) > 4 * Math.abs(first.x() - own.origin());
        return approach.direction * (out + second.moment(1) / second.acceptance()) >= -1e-13 * Math.abs(out);
    }

    /** Whether the steps grow in proportion to the distance, so that a power of it is weight enough. */
    boolean isProportional() {
        if (tail.isEmpty() || far.size() < 2) return false;
        OneStepLaw before = far.get(far.size() - 2);
        double origin = tail.get().origin();
        return last().moment(1) / before.moment(1) > 0.9999 * (last().x() - origin) / (before.x() - origin);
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
        if (tail.isEmpty() || (survey.mayRipple() && !survey.isBlackBox())) return sticking;
        return Math.max(sticking, TailLimit.between(far.get(far.size() - 2).x(), last().x(), steps));
    }

    /** Whether the chain may do worse beyond x, so that the step from x does not speak for the rest. */
    boolean changesBeyond(double x) {
        return !horizon.getsNoWorseBeyond(x);
    }

    LimitSequence approach() {
        return approach;
    }
}
