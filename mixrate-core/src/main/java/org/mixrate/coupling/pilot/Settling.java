package org.mixrate.coupling.pilot;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Start;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.coupling.walk.Trace;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Matrices;
import org.mixrate.numerics.Numbers;
import org.mixrate.numerics.Statistics;

/** Draws from a chain's law by running the chain itself, in ever longer rounds until many copies agree. */
public final class Settling {
    /** What a chain's failure to stay finite is called, as a clause that can follow "because". */
    public static final String ESCAPE = "chains escaped: their states overflowed or left the support";

    /** The most steps between two of the draws that are kept. */
    public static final int LONGEST_STRIDE = 2048;

    private Settling() {}

    /** Of a written update: from the default starts, and then with half the chains thrown far out, to see them return. */
    public static Reference of(Kernel kernel, Start fallback, Effort whole) {
        Effort effort = whole.on(Effort.Part.SETTLING);
        int chains = Pilot.chainsFor(kernel.cost());
        Crew crew =
                new Crew(Starts.draw(kernel, Start.DEFAULT, effort.branch(-1).streams(0, chains)), effort);
        crew.run(kernel, 1);
        if (!Matrices.isFinite(crew.x) && !fallback.equals(Start.DEFAULT)) {
            crew = new Crew(Starts.draw(kernel, fallback, effort.branch(-1).streams(0, chains)), effort);
        }
        Reference near = settle(kernel, crew, 1, LONGEST_STRIDE, effort);
        if (near.doubt().isPresent()) return near;
        double[][] far = Modes.dispersed(near.moments(), 32, effort.branch(-2));
        for (int k = 0; k < far.length; k++) {
            for (int i = 0; i < far[k].length; i++) far[k][i] = kernel.reflect(k, far[k][i]);
        }
        Crew scouts = new Crew(far, effort.branch(-3));
        scouts.run(kernel, near.settling());
        // A far start need not be a state at all, as where the coordinates must add up to 1.
        scouts.rescue(crew.x);
        Reference wide = settle(kernel, scouts, near.settling() / Pilot.LOOKS, LONGEST_STRIDE, effort);
        if (wide.doubt().isEmpty()) {
            Optional<Tail> tail = DrawnTail.find(kernel, scouts, wide, effort);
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
    public static Reference after(Reference pilot, Kernel kernel, int longestStride, Effort whole) {
        Effort effort = whole.on(Effort.Part.SETTLING).withBudget(whole.budget() / 8);
        Crew crew = new Crew(
                pilot.starts(pilot.draws().chains, peak -> 0.5 / pilot.peaks().size()), effort);
        Reference own = settle(kernel, crew, 2, longestStride, effort);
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
    static Reference ofBiased(Reference pilot, Kernel kernel, Effort whole) {
        Effort effort = whole.on(Effort.Part.SETTLING);
        Crew crew = new Crew(pilot.draws().pick(pilot.draws().chains), effort);
        Reference own = settle(kernel, crew, 1, Integer.MAX_VALUE / (2 * Pilot.LOOKS), effort);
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

    private static Reference settle(Kernel kernel, Crew crew, int firstStride, int longestStride, Effort effort) {
        crew.run(kernel, Pilot.LOOKS * firstStride / 2);
        for (int stride = firstStride; ; stride *= 2) {
            int steps = Pilot.LOOKS * stride;
            effort.progress().report("pilot run: " + steps + " steps of " + crew.size() + " chains");
            Trace trace = crew.trace(kernel, Pilot.LOOKS, stride);
            Moments moments = new Moments(trace);
            Optional<String> doubt = Optional.empty();
            if (crew.hasEscaped()) {
                doubt = Optional.of(ESCAPE);
            } else if (!moments.agree()) {
                if (stride < longestStride && 2 * crew.spent() < effort.budget() / 2) continue;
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
