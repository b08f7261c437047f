package org.mixrate.coupling.pairs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.decay.Focus;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceBurnin;

/**
 * The burn-in from lagged couplings (Biswas, Jacob and Vanetti 2019). The lag and the number of pairs are raised until
 * the answer is steady. The thresholds and the shares of the budget are chosen by judgement.
 */
public final class CoupledBurnin {
    private static final int FIRST_PAIRS = 512;
    private static final int MOST_PAIRS = 1 << 24;

    /** A given number of pairs is run in rounds from this many on, so that an interrupted run has something to show. */
    private static final int FIRST_ROUND = 4096;

    /** A pair may always take this many times the lag. */
    private static final int CAP_IN_LAGS = 30;

    /** Pairs that need so many times the lag that the pilot's draws suggest have gone where those have not. */
    private static final int UNFORESEEN = 16;

    /** A {@link BurninCurve#slack} above this gets a note. */
    private static final double WIDE = 0.2;

    /** A slack above this may take an eighth of the budget. */
    private static final double FAIR = 0.1;

    /** A slack above this may take one part in 200 of the budget, and a smaller one a part in 5,000. */
    private static final double TIGHT = 0.02;

    final BurninQuestion question;

    /** Under the coupling that has done best. */
    SpaceChain chain;

    Optional<Interval> bias = Optional.empty();
    Optional<NoBurnin> failure = Optional.empty();

    private final CoupledPairs.Source source;
    private final Tolerance tolerance;
    private final Pairing pairing;
    private final Budget budget;
    private final PairDistance metric;
    private final StationaryCoupling stationary;
    private final List<Reason> notes;
    private Optional<BurninCurve> known = Optional.empty();
    private long spent;

    /** Whether the mean distance rests on pairs that are too rare for plain simulation. */
    private boolean hasRarePairs;

    /** Whether lagged pairs have reached slow states that the pilot's draws lack. */
    private boolean lacksStates;

    CoupledBurnin(SpaceChain chain, CoupledPairs.Source source, BurninQuestion question, Budget budget) {
        this.chain = chain;
        this.source = source;
        this.question = question;
        this.budget = budget;
        tolerance = question.tolerance();
        pairing = question.pairing();
        metric = new PairDistance(Focus.whole(chain), tolerance);
        stationary = new StationaryCoupling(chain, source, metric, tolerance.value(), budget);
        notes = new ArrayList<>(chain.reference().notes());
    }

    /** Its marginal steps are merely those of the whole state. */
    public static SpaceBurnin of(SpaceChain chain, Start start, Tolerance tolerance, Pairing pairing, Budget budget) {
        BurninQuestion question = new BurninQuestion(start, tolerance, pairing, Optional.empty());
        return new CoupledBurnin(chain, CoupledPairs.Source.of(chain.kernel(), start), question, budget).answer();
    }

    SpaceBurnin answer() {
        try {
            return describe(run(), false);
        } catch (NoBurnin none) {
            failure = Optional.of(none);
            if (none.isSlow() && source.pool() == 0 && !none.reason.is(PairsReason.PAIRS_DO_NOT_APPROACH))
                notes.add(Sticking.remedy(chain));
            if (metric.weights.length > 1
                    && chain.reference()
                            .lacksMoment(1)
                            .filter(none.reason::equals)
                            .isPresent()) notes.add(PilotReason.ONE_QUANTITY_MAY_DO.of());
            return question.unanswered(none.reason, notes);
        } catch (Budget.Stopped stopped) {
            if (known.isEmpty()) return question.unanswered(CommonReason.INTERRUPTED.of(), notes);
            notes.add(PairsReason.PAIRS_UNCHECKED.of());
            return describe(known.get(), true);
        }
    }

    /** Whether, after the {@link #answer}, empirical laws can be trusted to show the distance. */
    boolean admitsMarginals() {
        return !hasRarePairs
                && !lacksStates
                && chain.reference().lacksMoment(2).isEmpty()
                && failure.filter(none -> none.fault == NoBurnin.Fault.CHAIN).isEmpty();
    }

    private BurninCurve run() throws NoBurnin {
        Reference reference = chain.reference();
        Optional<Reason> obstacle = reference.lacksMoment(1);
        if (reference.hasImproperTail()) obstacle = reference.doubt();
        // An update's variance is only in doubt, and a standard deviation that is too small makes the answer safer.
        if (obstacle.isEmpty() && tolerance.inStandardDeviations() && chain.hasTarget()) {
            obstacle = reference.lacksMoment(2).map(PairsReason.TOLERANCE_LACKS_UNIT::of);
        }
        obstacle = obstacle.or(reference::doubt).or(() -> StartTails.fault(question.start(), chain.kernel()));
        if (obstacle.isPresent()) throw new NoBurnin(obstacle.get());
        reference.tail().ifPresent(tail -> notes.add(PilotReason.EXCURSION_MAY_BE_MISSED.of(tail.reason())));
        long lag = pairing.lag().isPresent()
                ? pairing.lag().getAsInt()
                : Math.max(reference.settling(), 2 + horizon() * 5 / 4);
        if (chain.traits().biased()) bias = Optional.of(Bias.of(chain, metric, budget));
        long firstLag = lag;
        for (int attempt = 0; ; attempt++) {
            BurninCurve curve = couple(
                    (int) Math.min(lag, Integer.MAX_VALUE),
                    budget.on(Budget.Part.PAIRS).branch(attempt));
            OptionalLong steps = curve.steps(SpaceBurnin.Point::upper);

            if (isLagTooShort(curve)) {
                lag *= 2;
                continue;
            }
            lacksStates = !chain.hasTarget() && pairing.lag().isEmpty() && lag > UNFORESEEN * firstLag;
            if (steps.isEmpty()) return curve;
            int checkingPairs = Math.max(64, Math.min(1024, curve.pairs() / 4));
            OptionalDouble excessDistance = stationary.excessDistance(
                    checkingPairs, steps.getAsLong(), bias.map(Interval::upper).orElse(0.0));
            if (excessDistance.isEmpty()) {
                boolean uneven = !chain.hasTarget() && curve.even() < steps.getAsLong();
                if (!uneven) return curve;
                BurninCurve raised = curve.raisedTo(stationary.split(steps.getAsLong()));
                hasRarePairs = raised.steps(SpaceBurnin.Point::distance).orElse(Long.MAX_VALUE) > steps.getAsLong();
                return raised;
            }
            if (!mayRaiseLag())
                throw new NoBurnin(
                        PairsReason.PAIRS_MISSED_MASS.of(lag, excessDistance.getAsDouble()),
                        NoBurnin.Fault.LAG,
                        Optional.empty());
            known = Optional.empty();
            lag *= 4;
        }
    }

    private long horizon() throws NoBurnin {
        try {
            return stationary.horizon();
        } finally {
            chain = stationary.chain;
        }
    }

    private boolean mayRaiseLag() {
        return pairing.lag().isEmpty() && spent < budget.evaluations() / 2;
    }

    private boolean isLagTooShort(BurninCurve curve) {
        return mayRaiseLag() && curve.steps(SpaceBurnin.Point::distance).orElse(0) > curve.lag();
    }

    private BurninCurve couple(int lag, Budget streams) throws NoBurnin {
        SpaceKernel kernel = chain.kernel();
        long cap = Math.max((long) CAP_IN_LAGS * lag, budget.evaluations() / (2L * FIRST_PAIRS * kernel.work()));

        CoupledPairs runner = new CoupledPairs(kernel, new CoupledPairs.Plan(source, source, lag, cap), streams);
        LaggedSums sums = new LaggedSums(metric, source.pool());
        long before = spent;
        int most = pairing.pairs().orElse(MOST_PAIRS);
        // A slow chain gets fewer pairs, and with them a wider interval.
        int first = (int) Math.max(64, Math.min(FIRST_PAIRS, budget.evaluations() / (4L * lag * kernel.work())));
        for (int pairs = Math.min(most, pairing.pairs().isPresent() ? FIRST_ROUND : first);
                ;
                pairs = (int) Math.min(most, 2L * pairs)) {
            budget.progress().report(Numbers.count(pairs) + " pairs with the lag " + Numbers.count(lag));
            Optional<CoupledPairs.Failure> lost = runner.fill(sums, pairs);
            if (lost.isPresent()) throw explain(lost.get(), cap);
            BurninCurve curve = BurninCurve.of(sums, lag, bias, tolerance.value());
            known = Optional.of(curve);
            spent = before + curve.evaluations();
            if (pairs == most || isLagTooShort(curve) || (pairing.pairs().isEmpty() && isEnough(curve))) return curve;
        }
    }

    /** The less steady the answer, the more of the budget it may take. */
    private boolean isEnough(BurninCurve curve) {
        double room = tolerance.value() - bias.map(Interval::upper).orElse(0.0);
        if (room <= metric.negligible) return true;
        double slack = curve.slack();
        if (slack == 1)
            return 2 * spent > budget.evaluations()
                    || pairsNeeded(curve) * (double) curve.evaluations() / curve.pairs()
                            > 8.0 * (double) budget.evaluations();
        if (slack > FAIR) return curve.evaluations() > budget.evaluations() / 8;
        return curve.evaluations() > budget.evaluations() / (slack > TIGHT ? 200 : 5000);
    }

    /** The floor of the upper limit falls like 1 / pairs. This many pairs put it at half the tolerance. */
    private double pairsNeeded(BurninCurve curve) {
        double offset = bias.map(Interval::upper).orElse(0.0);
        return 2.0 * curve.pairs() * (curve.floor() - offset) / (tolerance.value() - offset);
    }

    private NoBurnin explain(CoupledPairs.Failure lost, long cap) {
        return switch (lost.kind()) {
            case ESCAPED -> new NoBurnin(PilotReason.CHAINS_ESCAPED.of());
            case STUCK -> Sticking.at(chain, lost.at(), budget);
            case APART ->
                new NoBurnin(
                        PairsReason.PAIR_DID_NOT_MEET.of(cap, chain.limit(budget), chain.describe(lost.at())),
                        NoBurnin.Fault.SLOWNESS,
                        Optional.of(lost.at()));
        };
    }

    private SpaceBurnin describe(BurninCurve curve, boolean partial) {
        OptionalLong steps = curve.steps(SpaceBurnin.Point::upper);
        OptionalLong estimate = steps.isPresent() ? curve.steps(SpaceBurnin.Point::distance) : steps;
        if (estimate.orElse(0) > curve.lag()) notes.add(PairsReason.LAG_BELOW_BURNIN.of());
        if (steps.isPresent() && curve.slack() > WIDE) notes.add(PairsReason.MORE_PAIRS_WOULD_HELP.of());
        return new SpaceBurnin(
                steps,
                estimate,
                curve.stepsLower(),
                steps,
                Optional.empty(),
                reason(curve, steps),
                question.start(),
                tolerance,
                curve.shown(),
                bias,
                curve.lag(),
                curve.pairs(),
                spent + stationary.evaluations,
                partial,
                notes);
    }

    private Reason reason(BurninCurve curve, OptionalLong steps) {
        if (steps.isPresent()) return PairsReason.ALL_PAIRS_MET.of(curve.pairs());
        if (bias.isPresent() && bias.get().upper() + metric.negligible >= tolerance.value()) {
            PairsReason code = bias.get().lower() > tolerance.value()
                    ? PairsReason.SIMULATED_BIAS_EXCEEDS_TOLERANCE
                    : PairsReason.SIMULATED_BIAS_MAY_EXCEED_TOLERANCE;
            return code.of(bias.get().lower(), bias.get().upper());
        }
        return PairsReason.TOO_FEW_PAIRS.of(curve.pairs(), curve.floor(), pairsNeeded(curve));
    }
}
