package org.mixrate.line;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.mixrate.chain.Start;
import org.mixrate.line.evolution.DistanceCurve;
import org.mixrate.math.Numbers;
import org.mixrate.result.Burnin;
import org.mixrate.result.Evidence;

/** What a curve of distances says of the burn-in: its steps, or why there are none. */
final class BurninVerdict {
    private BurninVerdict() {}

    static Burnin on(
            DistanceCurve curve, Start from, Burnin.Point first, double tolerance, boolean biased, List<String> notes) {
        List<Burnin.Point> points = new ArrayList<>(List.of(first));
        points.addAll(curve.points());
        Burnin.Point last = points.get(points.size() - 1);
        double bias = curve.fine().bias();
        boolean trusted = curve.isComplete();
        OptionalLong steps = trusted ? curve.crossing(1) : OptionalLong.empty();
        OptionalLong lower = trusted ? curve.crossing(-1) : OptionalLong.empty();
        if (steps.isPresent() && points.stream().noneMatch(point -> point.step() == steps.getAsLong())) {
            points.add(curve.pointAt(steps.getAsLong()));
            points.sort(Comparator.comparingLong(Burnin.Point::step));
        }
        String reason;
        if (steps.isPresent())
            reason = "the law after each step was computed, and its distance stays within the tolerance from then on";
        else if (bias - curve.biasError() > tolerance) {
            lower = OptionalLong.empty();
            reason = "without a Metropolis test the chain settles at a distance of " + Numbers.text(bias, 4)
                    + " from the target, so the tolerance is never met; a shorter step lessens that bias";
        } else if (trusted && last.distance() - last.error() > tolerance) {
            lower = OptionalLong.of(last.step());
            reason = "after " + Numbers.text((double) last.step(), 2) + " steps the distance is still "
                    + Numbers.text(last.distance(), 3);
        } else if (trusted) {
            reason = "the tolerance is within the numerical error, " + Numbers.text(last.error() + curve.biasError(), 1)
                    + ", of the distance at which the chain settles";
        } else reason = "the computation of the law did not converge beyond step " + last.step();
        OptionalDouble reported = biased ? OptionalDouble.of(bias) : OptionalDouble.empty();
        return new Burnin(
                steps, lower, reason, from, OptionalDouble.of(tolerance), points, reported, Evidence.NUMERICAL, notes);
    }
}
