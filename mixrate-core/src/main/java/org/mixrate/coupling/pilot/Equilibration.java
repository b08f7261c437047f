package org.mixrate.coupling.pilot;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Start;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/** Draws from a chain's law by running the chain itself, in ever longer rounds until many copies agree. */
public final class Equilibration {
    /** What a chain's failure to stay finite is called, as a clause that can follow "because". */
    public static final String ESCAPE = "chains escaped: their states overflowed or left the support";

    /** The most steps between two of the draws that are kept. */
    public static final int LONGEST_STRIDE = 2048;

    private Equilibration() {}

    /** Of a written update: from the default starts, and then with half the chains thrown far out, to see them return. */
    public static Reference of(SpaceKernel kernel, Start fallback, Budget whole) {
        Budget budget = whole.on(Budget.Part.SETTLING);
        int chains = Pilot.chainsFor(kernel.cost());
        Ensemble ensemble = new Ensemble(
                Starts.draw(kernel, Start.DEFAULT, budget.branch(-1).streams(0, chains)), budget);
        ensemble.run(kernel, 1);
        if (!Matrices.isFinite(ensemble.x) && !fallback.equals(Start.DEFAULT)) {
            ensemble =
                    new Ensemble(Starts.draw(kernel, fallback, budget.branch(-1).streams(0, chains)), budget);
        }
        Reference near = settle(kernel, ensemble, 1, LONGEST_STRIDE, budget);
        if (near.doubt().isPresent()) return near;
        double[][] far = ModeSearch.dispersed(near.moments(), 32, budget.branch(-2));
        for (int k = 0; k < far.length; k++) {
            for (int i = 0; i < far[k].length; i++) far[k][i] = kernel.reflect(k, far[k][i]);
        }
        Ensemble scouts = new Ensemble(far, budget.branch(-3));
        scouts.run(kernel, near.settling());
        // A far start need not be a state at all, as where the coordinates must add up to 1.
        scouts.rescue(ensemble.x);
        Reference wide = settle(kernel, scouts, near.settling() / Pilot.LOOKS, LONGEST_STRIDE, budget);
        if (wide.doubt().isEmpty()) {
            Optional<HeavyTail> tail = DrawnTail.find(kernel, scouts, wide, budget);
            return scouts.hasEscaped() ? wide.withDoubt(ESCAPE) : wide.withTail(tail);
        }
        double[] spread = new double[scouts.size()];
        for (int k = 0; k < far.length; k++) {
            for (int i = 0; i < spread.length; i++)
                spread[i] += Math.abs(scouts.x[k][i] - near.moments().mean[k]) / near.moments().sd[k];
        }
        double[] lost = Lanes.column(scouts.x, Statistics.largest(spread));
        String doubt = !Matrices.isFinite(lost)
                ? "from starts far out, " + ESCAPE
                : "chains that were started far out did not join the others, as if there were another mode; one stayed at "
                        + Reference.describe(kernel, near.moments(), lost);
        return near.withDoubt(doubt);
    }

    /** Of a sampler that may mix where the pilot run has not: from its draws, with half the chains in its other modes. */
    public static Reference after(Reference pilot, SpaceKernel kernel, int longestStride, Budget whole) {
        Budget budget = whole.on(Budget.Part.SETTLING).withBudget(whole.evaluations() / 8);
        Ensemble ensemble = new Ensemble(
                pilot.starts(pilot.draws().chains, peak -> 0.5 / pilot.peaks().size()), budget);
        Reference own = settle(kernel, ensemble, 2, longestStride, budget);
        // Chains also agree if they have all left a mode and none has yet come back.
        if (own.doubt().isPresent() || pilot.peaks().stream().anyMatch(peak -> peak.isMissedBy(own.draws())))
            return pilot;
        return new Reference(
                own.draws(),
                own.moments(),
                Optional.empty(),
                pilot.tail(),
                pilot.ridges(),
                pilot.modes(),
                pilot.sideModes(),
                List.of(),
                own.settling(),
                pilot.notes());
    }

    /** Of a sampler without a Metropolis test, whose law is not the pilot's and need not exist. */
    static Reference ofBiased(Reference pilot, SpaceKernel kernel, Budget whole) {
        Budget budget = whole.on(Budget.Part.SETTLING);
        Ensemble ensemble = new Ensemble(pilot.draws().pick(pilot.draws().chains), budget);
        Reference own = settle(kernel, ensemble, 1, Integer.MAX_VALUE / (2 * Pilot.LOOKS), budget);
        Optional<String> doubt = own.doubt()
                .map(why -> why.equals(ESCAPE)
                        ? why
                        : "the sampler has no Metropolis test, and its chains had not settled to a law of their own after "
                                + Numbers.count(own.settling()) + " steps");
        return new Reference(
                own.draws(),
                own.moments(),
                doubt,
                pilot.tail(),
                pilot.ridges(),
                pilot.modes(),
                pilot.sideModes(),
                List.of(),
                0,
                pilot.notes());
    }

    private static Reference settle(
            SpaceKernel kernel, Ensemble ensemble, int firstStride, int longestStride, Budget budget) {
        ensemble.run(kernel, Pilot.LOOKS * firstStride / 2);
        for (int stride = firstStride; ; stride *= 2) {
            int steps = Pilot.LOOKS * stride;
            budget.progress().report("pilot run: " + steps + " steps of " + ensemble.size() + " chains");
            Snapshots trace = ensemble.trace(kernel, Pilot.LOOKS, stride);
            TraceMoments moments = new TraceMoments(trace);
            Optional<String> doubt = Optional.empty();
            if (ensemble.hasEscaped()) {
                doubt = Optional.of(ESCAPE);
            } else if (!moments.agree()) {
                if (stride < longestStride && 2 * ensemble.spent() < budget.evaluations() / 2) continue;
                doubt = Optional.of("the chains of the pilot run did not agree on "
                        + kernel.labels().get(moments.worst) + " after " + steps + " steps");
            }
            return new Reference(
                    trace,
                    moments,
                    doubt,
                    Optional.empty(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    steps,
                    List.of());
        }
    }
}
