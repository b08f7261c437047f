package org.mixrate.coupling.pilot;

import java.util.Optional;
import org.mixrate.chain.Model;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;
import org.mixrate.sampler.MetropolisSampler;
import org.mixrate.sampler.Proposal;
import org.mixrate.sampler.StepReport;

/**
 * HMC that follows a funnel. Its states are the model's own, without a mass, and each path runs in the coordinates of a
 * {@link RescaledModel}.
 */
public final class RescaledHmc implements MetropolisSampler {
    private static final int DRAWS = 512;
    private static final int CHAINS = 64;
    private static final int MOST_WINDOWS = 6;
    private static final int MOST_LEAPFROGS = 64;

    /** In steps, as its trial run shows it. */
    public final double slowestTime;

    private final RescaledModel target;
    private final Whitening whitening;
    private final VariedHmc hmc;

    private RescaledHmc(RescaledModel target, double[][] starts, Budget budget) {
        this.target = target;
        Adaptation run =
                new Adaptation(new PooledModel(target), starts, CHAINS, starts.length <= Pilot.MOST_DENSE, budget);
        for (int window = 0; window < MOST_WINDOWS; window++) {
            if (run.learn(MOST_LEAPFROGS)) break;
        }
        run.adaptSteps(MOST_LEAPFROGS, Pilot.LOOKS / 4);
        Snapshots trace = run.measure(MOST_LEAPFROGS, 2 * Pilot.LOOKS, 1);
        target.restore(trace.draws(), trace.x);
        slowestTime = trace.slowestTime();
        whitening = run.whitening();
        hmc = run.hasDiverged() ? run.settings(MOST_LEAPFROGS).finer() : run.settings(MOST_LEAPFROGS);
    }

    /** Adapted in a short run from these draws of the target; empty if they show no funnel. */
    public static Optional<RescaledHmc> fit(PooledModel density, Snapshots draws, Budget budget) {
        States states = density.at(draws.pick(Math.min(DRAWS, draws.draws())));
        RescaledModel target = RescaledModel.fit(density, states);
        if (target.rescalings().isEmpty()) return Optional.empty();
        target.pullBack(states.logDensity.length, states.x, states.logDensity, states.gradient);
        return Optional.of(new RescaledHmc(target, states.x, budget));
    }

    /** The end of a path is evaluated once more, in the model's coordinates. */
    @Override
    public int gradients() {
        return hmc.gradients() + 1;
    }

    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int width) {
        Proposal path = hmc.proposal(target.over(model, whitening, width), dimension, width);
        States start = new States(dimension, width);
        States end = new States(dimension, width);
        return new Proposal() {
            @Override
            public void draw(int lanes, States from, Streams streams, double[][] noise) {
                path.draw(lanes, from, streams, noise);
            }

            @Override
            public void propose(int lanes, States from, double[][] noise, States to, double[] logRatio) {
                Lanes.copy(from.x, 0, end.x, 0, lanes);
                Lanes.copy(from.gradient, 0, end.gradient, 0, lanes);
                System.arraycopy(from.logDensity, 0, start.logDensity, 0, lanes);
                target.pullBack(lanes, end.x, start.logDensity, end.gradient);
                whitening.whiten(lanes, end.x, start.x);
                whitening.pullBack(lanes, end.gradient, start.gradient);
                path.propose(lanes, start, noise, end, logRatio);
                whitening.colour(lanes, end.x, to.x);
                target.restore(lanes, to.x);
                model.evaluate(lanes, to.x, to.logDensity, to.gradient);
            }

            @Override
            public void report(int lanes, States from, double[][] noise, StepReport report) {
                path.report(lanes, start, noise, report);
            }
        };
    }

    @Override
    public String toString() {
        return hmc + " in a partly non-centred form";
    }
}
