package org.mixrate.finite;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.Names;
import org.mixrate.finite.evolution.Dispersion;
import org.mixrate.finite.evolution.MixingTime;
import org.mixrate.finite.evolution.Stepper;
import org.mixrate.finite.evolution.WorstStart;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.FiniteReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Burnin;
import org.mixrate.result.Evidence;

/** The true W1 distance of a finite chain to its stationary law after each step, from one state or the worst. */
public final class FiniteBurninAnalysis {
    public static final int MOST_STATES = 20_000;

    private final CommunicatingClasses structure;
    private final FiniteChain chain;
    private final Workers workers;
    private final Progress progress;

    public FiniteBurninAnalysis(CommunicatingClasses structure, Workers workers, Progress progress) {
        this.structure = structure;
        this.workers = workers;
        this.progress = progress;
        chain = structure.chain;
    }

    /** Refuses a chain that is too large, and a start that is none of its states. */
    public static OptionalInt startOf(FiniteChain chain, Start start) {
        if (chain.size() > MOST_STATES) {
            throw new InputException("a burn-in is computed for at most " + Names.count(MOST_STATES, "state")
                    + "; this chain has " + Names.count(chain.size(), "state"));
        }
        if (start instanceof Start.FarQuantile) return OptionalInt.empty();
        if (start instanceof Start.State state) return OptionalInt.of(chain.state(state.name()));
        throw new InputException("a finite chain starts from one of its states, by name; got " + start);
    }

    public Burnin run(Start start, Tolerance asked) {
        OptionalInt named = startOf(chain, start);
        OptionalDouble given = asked.inStandardDeviations() ? OptionalDouble.empty() : OptionalDouble.of(asked.value());
        Optional<Reason> obstacle = structure.obstacle();
        if (obstacle.isPresent() || structure.stationary.isEmpty())
            return without(obstacle.orElseGet(structure::whyNoLaw), start, given);
        double[] law = structure.law().orElseThrow();
        Metric metric = chain.metric();

        boolean exactDispersion = Dispersion.isAffordable(metric)
                && (named.isEmpty() || given.isEmpty() || chain.size() <= Metric.MOST_STATES);
        if (!exactDispersion && given.isEmpty()) return without(FiniteReason.DISPERSION_TOO_COSTLY.of(), start, given);
        Dispersion dispersion =
                exactDispersion ? Dispersion.of(metric, law, workers, progress) : Dispersion.bounded(metric, law);
        double tolerance = given.orElse(asked.value() * dispersion.sd());
        if (tolerance == 0) return without(FiniteReason.STATIONARY_POINT_MASS.of(), start, given);

        Stepper stepper = new Stepper(
                chain.transitions(), law, structure.matrix.isReversible(), named.isPresent() ? 1 : chain.size());
        double lawError = structure.stationary.orElseThrow().lawError();
        WorstStart search = new WorstStart(
                stepper, () -> new MixingTime(stepper, metric, dispersion, tolerance, lawError), workers, progress);
        WorstStart.FromStart fromStart = named.isPresent()
                ? search.from(named.getAsInt())
                : search.fromWorst(Statistics.largest(dispersion.meanDistance()), chain.size());
        MixingTime.Outcome outcome = fromStart.outcome();
        return new Burnin(
                outcome.steps(),
                OptionalLong.of(outcome.fewest()),
                fromStart.reason(),
                Start.state(chain.states().get(fromStart.start())),
                OptionalDouble.of(tolerance),
                search.curve(fromStart),
                OptionalDouble.empty(),
                structure.evidenceOfLaw(),
                structure.caveats());
    }

    private Burnin without(Reason reason, Start start, OptionalDouble tolerance) {
        return Burnin.none(reason, start, tolerance, Evidence.EXACT, structure.caveats());
    }
}
