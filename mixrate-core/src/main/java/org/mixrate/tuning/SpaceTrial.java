package org.mixrate.tuning;

import java.util.Map;
import java.util.Optional;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.coupling.PosteriorRuns;
import org.mixrate.coupling.decay.DecayAnalysis;
import org.mixrate.coupling.decay.Observables;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.coupling.decay.SpaceRunLengthAnalysis;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Statistics;
import org.mixrate.reason.Reason;
import org.mixrate.reason.TuningReason;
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

    /** A setting, and why it has no figure if it has none. */
    record Outcome(Tuning.Setting setting, Optional<Reason> obstacle) {}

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
        SpaceFigure figure = SpaceFigure.none(TuningReason.SETTING_HARDLY_ACCEPTS.of());
        if (acceptance >= HOPELESS) {
            figure = SpaceFigure.of(chain, objective, leftOut.keySet(), precision, own);
            resonant = objective instanceof Objective.Rate
                    ? figure.resonant()
                    : !Double.isNaN(figure.value())
                            && sampler.pathLength() > 0
                            && DecayAnalysis.of(chain, Precision.ROUGH, own).resonant();
        }
        budget.checkpoint();
        double work = chain.kernel().meanWork();
        return new Outcome(
                new Tuning.Setting(
                        sampler,
                        step,
                        leapfrogs,
                        acceptance,
                        SpaceFigure.known(figure.value()),
                        SpaceFigure.known(figure.steps() * work),
                        SpaceFigure.known(figure.error() * work),
                        resonant),
                figure.obstacle().map(cause -> TuningReason.NO_SETTING_JUDGED.of(sampler, cause)));
    }
}
