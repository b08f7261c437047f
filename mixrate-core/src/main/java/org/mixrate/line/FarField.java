package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Slice;
import org.mixrate.line.kernel.Steps;
import org.mixrate.line.scan.Approach;
import org.mixrate.line.scan.Layout;
import org.mixrate.line.spectrum.TailLimit;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.survey.Tail;

/** What a chain does along one approach to a tail or a wall, and whether that rules out a geometric rate. */
final class FarField {
    private static final Accuracy ACCURACY = new Accuracy(1e-11);
    private static final int RUNGS_JUDGED = 4;
    private static final double NO_ACCEPTANCE = 1e-8;

    private final Approach approach;
    private final Survey survey;
    private final Steps steps;
    private final boolean usesGradient;
    private final Optional<Tail> tail;
    /** The steps from the farthest rungs that could be computed, outward. */
    private final List<Slice> far = new ArrayList<>();

    FarField(Approach approach, Layout layout, Steps steps, boolean usesGradient) {
        this.approach = approach;
        this.steps = steps;
        this.usesGradient = usesGradient;
        survey = layout.survey();
        tail = approach.isTail() ? survey.tail(approach.direction) : Optional.empty();
        double[] rungs = approach.rungs();
        for (int k = rungs.length - 1; k >= 0 && far.size() < RUNGS_JUDGED; k--) {
            Slice slice = steps.slice(rungs[k], ACCURACY);
            if (slice.massError() < Math.max(1e-9, 1e-4 * slice.acceptance())) far.add(0, slice);
            else far.clear();
        }
    }

    /** Why no geometric rate exists, if this approach shows a reason. */
    Optional<String> obstacle() {
        if (far.size() < RUNGS_JUDGED) return Optional.empty();
        String place = Wording.place(approach.end);
        if (acceptanceDies()) {
            return Optional.of("the rejection probability tends to 1 " + place
                    + ", so the chain sticks there for longer than any rate allows");
        }
        if (tail.isEmpty()) return Optional.empty();
        if (tail.get().isHeavierThanExponential() && stepsStayShort()) {
            return Optional.of("the target is heavier than exponential " + place
                    + ", so the inward drift dies away there while the steps stay short");
        }
        if (escapes(tail.get())) {
            return Optional.of("the chain escapes: " + place + " each step overshoots the centre and lands at least as"
                    + " far out as it began; a shorter step, or a Metropolis test, may help");
        }
        return Optional.empty();
    }

    private Slice last() {
        return far.get(far.size() - 1);
    }

    /** Acceptance is nil on the last rungs, or falls along them as a steady power of the distance. */
    private boolean acceptanceDies() {
        if (tail.isPresent() && tail.get().softensBeyond(last().x())) return false;
        boolean nil = true;
        boolean power = true;
        double firstFall = Math.log(far.get(0).acceptance() / far.get(1).acceptance());
        for (int k = 1; k < far.size(); k++) {
            double fall = Math.log(far.get(k - 1).acceptance() / far.get(k).acceptance());
            double noise = far.get(k).massError() / far.get(k).acceptance();
            nil &= far.get(k).acceptance() < NO_ACCEPTANCE;
            power &= fall > 1e-4 + 1000 * noise && fall > 0.99 * firstFall;
        }
        // A random walk that is merely far too long is refused everywhere, and has a rate all the same.
        return power || (nil && (usesGradient || acceptsInTheBulk()));
    }

    private boolean acceptsInTheBulk() {
        return steps.slice(survey.law().quantile(0.7), ACCURACY).acceptance() > 1e3 * NO_ACCEPTANCE;
    }

    private boolean stepsStayShort() {
        return last().moment(2) < 1.5 * far.get(0).moment(2)
                || last().acceptance() > 1.2 * far.get(0).acceptance();
    }

    /** Two steps from far out, each across the centre, end no nearer than they began. */
    private boolean escapes(Tail own) {
        Optional<Tail> opposite = survey.tail(-approach.direction);
        Slice first = last();
        if (opposite.isEmpty() || first.rejection() > 0 || own.softensBeyond(first.x())) return false;
        double out = first.moment(1) / first.acceptance();
        double landing = first.x() + out;
        if (!(approach.direction * (landing - opposite.get().origin()) < 0)) return false;
        if (opposite.get().softensBeyond(landing)) return false;
        Slice second = steps.slice(landing, ACCURACY);
        if (!(second.massError() < 1e-3)) return Math.abs(out) > 4 * Math.abs(first.x() - own.origin());
        return approach.direction * (out + second.moment(1) / second.acceptance()) >= -1e-13 * Math.abs(out);
    }

    /** Whether the steps grow in proportion to the distance, so that a power of it is weight enough. */
    boolean isProportional() {
        if (tail.isEmpty() || far.size() < 2) return false;
        Slice before = far.get(far.size() - 2);
        double origin = tail.get().origin();
        return last().moment(1) / before.moment(1) > 0.9999 * (last().x() - origin) / (before.x() - origin);
    }

    /** The rate that an exponential tail imposes, or 0. */
    double tailLimit() {
        if (tail.isEmpty() || far.size() < 2 || (survey.mayRipple() && !survey.isBlackBox())) return 0;
        return TailLimit.between(far.get(far.size() - 2).x(), last().x(), steps);
    }

    /** Whether the target changes its form beyond x, so that the step from x does not speak for the rest. */
    boolean changesBeyond(double x) {
        return tail.isPresent()
                && (tail.get().slackensBeyond(x) || (usesGradient && tail.get().stiffensBeyond(x)));
    }

    Approach approach() {
        return approach;
    }
}
