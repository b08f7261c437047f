package org.mixrate.tuning;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.RunGoal;
import org.mixrate.coupling.decay.BulkDecay;
import org.mixrate.coupling.decay.DecayAnalysis;
import org.mixrate.coupling.decay.Observables;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.coupling.decay.SpaceRunLengthAnalysis;
import org.mixrate.coupling.pairs.CoupledBurnin;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.reason.Reason;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceRunLength;

/**
 * What an objective judges a chain in R^d by: a figure, the steps that it stands for, and their error.
 *
 * @param resonant known only for the rate
 */
record SpaceFigure(double value, double steps, double error, boolean resonant, Optional<Reason> obstacle) {
    private static final int ROUGH_PAIRS = 256;

    private SpaceFigure(double value, double steps, double error) {
        this(value, steps, error, false, Optional.empty());
    }

    static SpaceFigure none(Reason obstacle) {
        return new SpaceFigure(Double.NaN, Double.NaN, Double.NaN, false, Optional.of(obstacle));
    }

    /** {@code leftOut} names the parameters whose precision does not count. */
    static SpaceFigure of(
            SpaceChain chain, Objective objective, Collection<String> leftOut, Precision precision, Budget own) {
        if (objective instanceof Objective.Burnin goal) return burnin(chain, goal, precision, own);
        if (!(objective instanceof Objective.Rate)) return precision(chain, objective, leftOut, precision, own);
        BulkDecay rate = DecayAnalysis.of(chain.stationary(own), precision, own);
        SpaceFigure figure = of(rate);
        return new SpaceFigure(figure.value, figure.steps, figure.error, rate.resonant(), figure.obstacle);
    }

    static OptionalDouble known(double value) {
        return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    private static SpaceFigure of(BulkDecay rate) {
        if (rate.rate().isEmpty()) return SpaceFigure.none(rate.obstacle().orElseThrow());
        Interval interval = rate.interval().orElseThrow();
        double value = rate.rate().getAsDouble();
        double steps = relaxation(value);
        return new SpaceFigure(
                value, steps, Math.max(steps - relaxation(interval.lower()), relaxation(interval.upper()) - steps));
    }

    private static double relaxation(double rate) {
        return -1 / Math.log(rate);
    }

    private static SpaceFigure burnin(SpaceChain chain, Objective.Burnin goal, Precision precision, Budget own) {
        Pairing pairing = precision != Precision.ROUGH
                ? Pairing.AUTOMATIC
                : new Pairing(OptionalInt.empty(), OptionalInt.of(ROUGH_PAIRS));
        SpaceBurnin burnin = CoupledBurnin.of(chain, goal.start(), goal.tolerance(), pairing, own);
        double estimate = crossing(burnin, SpaceBurnin.Point::distance);
        if (Double.isNaN(estimate)
                || (precision != Precision.ROUGH && burnin.steps().isEmpty())) return SpaceFigure.none(burnin.cause());
        Cautions.requireDistance(estimate);
        // The estimate is that of a bound, so the true burn-in may lie anywhere down to the lower bracket.
        double below = estimate - crossing(burnin, SpaceBurnin.Point::lower);
        double above = crossing(burnin, SpaceBurnin.Point::upper) - estimate;
        return new SpaceFigure(estimate, estimate, Math.max(below, above));
    }

    /** Where a figure last falls through the tolerance, interpolated in its log; NaN if it never does. */
    private static double crossing(SpaceBurnin burnin, ToDoubleFunction<SpaceBurnin.Point> figure) {
        List<SpaceBurnin.Point> curve = burnin.curve();
        double tolerance = burnin.tolerance().value();
        int index = curve.size();
        while (index > 0 && figure.applyAsDouble(curve.get(index - 1)) <= tolerance) index--;
        if (index == curve.size()) return Double.NaN;
        if (index == 0) return 0;
        SpaceBurnin.Point before = curve.get(index - 1);
        double above = figure.applyAsDouble(before);
        double share = Math.log(above / tolerance) / Math.log(above / figure.applyAsDouble(curve.get(index)));
        return (double) before.step() + share * (double) (curve.get(index).step() - before.step());
    }

    private static SpaceFigure precision(
            SpaceChain chain, Objective objective, Collection<String> leftOut, Precision precision, Budget own) {
        Observables readout;
        if (objective instanceof Objective.PrecisionOf of) readout = Observables.of(chain.kernel(), of.quantity());
        else if (objective instanceof Objective.Precision of) readout = Observables.of(chain.kernel(), of.observable());
        else readout = Observables.ofParameters(chain.kernel()).without(leftOut);
        SpaceRunLength length = SpaceRunLengthAnalysis.of(chain, readout, RunGoal.DEFAULT, precision, own);
        // Settings can be compared only on the same quantities.
        return length.slowest()
                .filter(time -> length.omitted().isEmpty())
                .map(time -> new SpaceFigure(time.value(), time.value(), time.error()))
                .orElse(SpaceFigure.none(length.longest().cause()));
    }
}
