package org.mixrate.tuning;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.coupling.PosteriorRuns;
import org.mixrate.coupling.decay.BulkDecay;
import org.mixrate.coupling.decay.DecayAnalysis;
import org.mixrate.coupling.decay.Observables;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.coupling.decay.SpaceRunLengthAnalysis;
import org.mixrate.coupling.pairs.CoupledBurnin;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Statistics;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.Tuning;

/**
 * Measures single settings of a sampler family in R^d against an objective.
 *
 * @param leftOut the parameters that no setting is judged by, each with the reason
 */
record SpaceTrial(
        PosteriorRuns study,
        Start fallback,
        SamplerFamily family,
        Objective objective,
        Map<String, Reason> leftOut,
        Budget budget) {
    /** Below this acceptance a setting is not worth the cost of measuring it. */
    private static final double HOPELESS = 0.01;

    private static final int ROUGH_PAIRS = 256;

    /** A setting, and why it has no figure if it has none. */
    record Outcome(Tuning.Setting setting, Optional<Reason> obstacle) {}

    /** A figure, the steps that it stands for, and their error. */
    private record Figure(double value, double steps, double error, Optional<Reason> obstacle) {
        Figure(double value, double steps, double error) {
            this(value, steps, error, Optional.empty());
        }

        static Figure none(Reason obstacle) {
            return new Figure(Double.NaN, Double.NaN, Double.NaN, Optional.of(obstacle));
        }
    }

    /** The same without the parameters that have no τ, unless none has. Rough trials would take their noise for one. */
    SpaceTrial screened() {
        if (!(objective instanceof Objective.PrecisionOfParameters)) return this;
        SpaceChain chain = chain(family.step().orElse(1), 1);
        Observables parameters = Observables.ofParameters(chain.kernel());
        Map<String, Reason> obstacles = SpaceRunLengthAnalysis.obstacles(chain, parameters, budget.branch(-1));
        return obstacles.size() == parameters.names().size()
                ? this
                : new SpaceTrial(study, fallback, family, objective, obstacles, budget);
    }

    SpaceChain chain(double step, int leapfrogs) {
        return study.chain(family.with(step, leapfrogs), fallback, budget);
    }

    /** The target's standard deviation along its widest direction, in the sampler's own coordinates. */
    double widest() {
        return study.pilot(fallback, budget).widestUnder(study.whitening(fallback, budget));
    }

    /** The mean chance at the pilot's draws, with the same noise for every setting. */
    double acceptance(double step, int leapfrogs) {
        return acceptance(chain(step, leapfrogs));
    }

    double acceptance(SpaceChain chain) {
        Ensemble ensemble = chain.ensemble(1024, budget);
        double[] chances = new double[ensemble.size()];
        ensemble.run(chain.kernel(), 1, 1, (look, batch, first, lanes) -> {
            for (int i = 0; i < lanes; i++) chances[first + i] = batch.acceptance(i);
        });
        return Statistics.mean(chances);
    }

    /** Runs with the same {@code noise} share their random numbers, and runs with another are independent of them. */
    Outcome run(double step, int leapfrogs, Precision precision, int noise, long allowed) {
        SpaceChain chain = chain(step, leapfrogs);
        Sampler sampler = family.with(step, leapfrogs);
        Budget own = budget.branch(noise).withBudget(allowed).within("trying " + sampler);
        double acceptance = acceptance(chain);
        boolean resonant = false;
        Figure figure = Figure.none(TuningReason.SETTING_HARDLY_ACCEPTS.of());
        if (acceptance >= HOPELESS) {
            if (objective instanceof Objective.Rate) {
                BulkDecay rate = DecayAnalysis.of(chain.stationary(own), precision, own);
                resonant = rate.resonant();
                figure = of(rate);
            } else {
                figure = objective instanceof Objective.Burnin goal
                        ? burnin(chain, goal, precision, own)
                        : precision(chain, precision, own);
                resonant = !Double.isNaN(figure.value())
                        && sampler.pathLength() > 0
                        && DecayAnalysis.of(chain, Precision.ROUGH, own).resonant();
            }
        }
        budget.checkpoint();
        double work = chain.kernel().meanWork();
        return new Outcome(
                new Tuning.Setting(
                        sampler,
                        step,
                        leapfrogs,
                        acceptance,
                        known(figure.value()),
                        known(figure.steps() * work),
                        known(figure.error() * work),
                        resonant),
                figure.obstacle().map(cause -> TuningReason.NO_SETTING_JUDGED.of(sampler, cause)));
    }

    private static OptionalDouble known(double value) {
        return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    private static Figure of(BulkDecay rate) {
        if (rate.rate().isEmpty()) return Figure.none(rate.obstacle().orElseThrow());
        Interval interval = rate.interval().orElseThrow();
        double value = rate.rate().getAsDouble();
        double steps = relaxation(value);
        return new Figure(
                value, steps, Math.max(steps - relaxation(interval.lower()), relaxation(interval.upper()) - steps));
    }

    private static double relaxation(double rate) {
        return -1 / Math.log(rate);
    }

    private Figure burnin(SpaceChain chain, Objective.Burnin goal, Precision precision, Budget own) {
        Pairing pairing = precision != Precision.ROUGH
                ? Pairing.AUTOMATIC
                : new Pairing(OptionalInt.empty(), OptionalInt.of(ROUGH_PAIRS));
        SpaceBurnin burnin = CoupledBurnin.of(chain, goal.start(), goal.tolerance(), pairing, own);
        double estimate = crossing(burnin, SpaceBurnin.Point::distance);
        if (Double.isNaN(estimate)
                || (precision != Precision.ROUGH && burnin.steps().isEmpty())) return Figure.none(burnin.cause());
        Cautions.requireDistance(estimate);
        return new Figure(estimate, estimate, crossing(burnin, SpaceBurnin.Point::upper) - estimate);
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

    private Figure precision(SpaceChain chain, Precision precision, Budget own) {
        Observables readout;
        if (objective instanceof Objective.PrecisionOf of) readout = Observables.of(chain.kernel(), of.quantity());
        else if (objective instanceof Objective.Precision of) readout = Observables.of(chain.kernel(), of.observable());
        else readout = Observables.ofParameters(chain.kernel()).without(leftOut.keySet());
        SpaceRunLength length = SpaceRunLengthAnalysis.of(chain, readout, RunGoal.DEFAULT, precision, own);
        // Settings can be compared only on the same quantities.
        return length.slowest()
                .filter(time -> length.omitted().isEmpty())
                .map(time -> new Figure(time.value(), time.value(), time.error()))
                .orElse(Figure.none(length.longest().cause()));
    }
}
