package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.InputException;
import org.mixrate.coupling.decay.BulkDecay;
import org.mixrate.coupling.decay.DecayAnalysis;
import org.mixrate.coupling.decay.Focus;
import org.mixrate.coupling.decay.Observables;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.reason.SpaceRateReason;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Verdict;

/** Answers the question of the rate in R^d, from the {@link BulkDecay} of a typical run and a {@link RateBracket}. */
public final class SpaceRateAnalysis {
    /** In standard deviations. A lasting difference of this size between modes adds 0.0025 to every correlation. */
    private static final double MODES_AGREE = 0.05;

    private SpaceRateAnalysis() {}

    public static SpaceRate of(SpaceChain given, Budget budget) {
        try {
            return ofStationary(given.stationary(budget), given, budget);
        } catch (Budget.Stopped stopped) {
            return interrupted(given);
        }
    }

    /** {@code chain} is the given one with draws of its own law. */
    private static SpaceRate ofStationary(SpaceChain chain, SpaceChain given, Budget budget) {
        try {
            BulkDecay bulk = DecayAnalysis.of(chain, Precision.FULL, budget);
            if (bulk.acceptance().isPresent()) return bracket(chain, bulk, budget);
            boolean diverges = bulk.obstacle().orElseThrow().is(PilotReason.CHAINS_ESCAPED)
                    && (chain.hasTarget()
                            || Escape.fromTheStart(
                                    chain.kernel(), 4 * chain.reference().settling(), budget.on(Budget.Part.RATE)));
            Verdict verdict = diverges ? Verdict.NOT_GEOMETRIC : Verdict.UNDECIDED;
            return SpaceRate.none(
                    verdict, bulk.obstacle().orElseThrow(), given.reference().notes());
        } catch (Budget.Stopped stopped) {
            return interrupted(given);
        }
    }

    private static SpaceRate interrupted(SpaceChain chain) {
        return SpaceRate.none(
                Verdict.UNDECIDED,
                CommonReason.INTERRUPTED.of(),
                chain.reference().notes());
    }

    /** With the bulk rate of some functions in place of the whole state's. The true rate stays that of the chain. */
    public static SpaceRate of(SpaceChain given, Observables functions, Budget budget) {
        SpaceChain chain = given.stationary(budget);
        Focus focus = Focus.on(chain, functions, moments -> MODES_AGREE, budget);
        BulkDecay bulk = DecayAnalysis.of(focus, Precision.FULL, budget);
        SpaceRate whole = ofStationary(chain, given, budget);
        List<Reason> notes = new ArrayList<>(focus.chain().reference().notes());
        bulk.obstacle()
                .filter(obstacle -> !obstacle.equals(whole.cause()))
                .ifPresent(obstacle -> notes.add(SpaceRateReason.QUANTITY_HAS_NO_BULK_RATE.of(obstacle)));
        return new SpaceRate(
                whole.verdict(),
                whole.cause(),
                whole.rate(),
                whole.rateLower(),
                whole.interval(),
                bulk.rate(),
                bulk.interval(),
                bulk.direction(),
                whole.coupledRate(),
                chain.hasTarget() ? bulk.acceptance() : OptionalDouble.empty(),
                whole.resonant(),
                bulk.correlations(),
                whole.coupled(),
                whole.partial() || bulk.interrupted(),
                notes);
    }

    private static SpaceRate bracket(SpaceChain chain, BulkDecay bulk, Budget budget) {
        RateBracket bracket =
                new RateBracket(chain, bulk, budget.on(Budget.Part.RATE).branch(-1));
        Optional<Refusal> refusal;
        try {
            if (bulk.interrupted()) throw new Budget.Stopped();
            refusal = chain.freezing()
                    .flatMap(Refusal::undecided)
                    .or(() -> TailConditions.heavyTail(chain))
                    .or(bracket::find);
        } catch (Budget.Stopped stopped) {
            refusal = Refusal.undecided(CommonReason.INTERRUPTED.of());
        } catch (InputException noState) {
            // The chain itself has run without a fault, so only a probe can have caused this one.
            String error = String.valueOf(noState.getMessage()).split("\\R", 2)[0];
            refusal = Refusal.undecided(SpaceRateReason.PROGRAM_FAILS_AT_PROBE.of(error));
        }
        Verdict verdict = refusal.map(Refusal::verdict).orElse(Verdict.GEOMETRIC);
        Reason cause = refusal.map(Refusal::cause).or(() -> bracket.limit).orElseThrow();
        boolean holds = refusal.isEmpty();
        // Where the fit has found only noise, the true rate is the better limit.
        double most = holds && bulk.direction().isEmpty() ? bracket.upper : 1;
        return new SpaceRate(
                verdict,
                cause,
                holds ? OptionalDouble.of(bracket.upper) : OptionalDouble.empty(),
                OptionalDouble.of(verdict == Verdict.NOT_GEOMETRIC ? 1 : bracket.lower),
                holds ? Optional.of(new Interval(bracket.lower, bracket.upper)) : Optional.empty(),
                bulk.rate().stream().map(rate -> Math.min(rate, most)).findAny(),
                bulk.interval().map(ends -> new Interval(Math.min(ends.lower(), most), Math.min(ends.upper(), most))),
                bulk.direction(),
                bracket.root.estimate(),
                chain.hasTarget() ? bulk.acceptance() : OptionalDouble.empty(),
                bulk.resonant(),
                bulk.correlations(),
                bracket.root.curve(),
                cause.is(CommonReason.INTERRUPTED),
                chain.reference().notes());
    }
}
