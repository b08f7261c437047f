package org.mixrate.coupling.pairs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.pilot.Equilibration;
import org.mixrate.coupling.pilot.HeavyTail;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceBurnin;

/** The burn-in from lagged couplings (Biswas, Jacob and Vanetti 2019), with the lag and the pairs raised until it is steady. */
public final class CoupledBurnin {
    private static final int FIRST_PAIRS = 512;
    private static final int MOST_PAIRS = 1 << 24;

    /** A given number of pairs is run in rounds from this many on, so that an interrupted run has something to show. */
    private static final int FIRST_ROUND = 4096;

    /** A pair may always take this many times the lag. */
    private static final int CAP_IN_LAGS = 30;

    private final SpaceChain chain;
    private final Start start;
    private final Tolerance tolerance;
    private final Pairing pairing;
    private final Budget budget;
    private final PairDistance gauge;
    private final StationaryCoupling witness;
    private final List<String> notes;
    private Optional<Interval> bias = Optional.empty();
    private Optional<BurninCurve> known = Optional.empty();
    private long spent;

    private CoupledBurnin(SpaceChain chain, Start start, Tolerance tolerance, Pairing pairing, Budget budget) {
        this.chain = chain;
        this.start = start;
        this.tolerance = tolerance;
        this.pairing = pairing;
        this.budget = budget;
        gauge = new PairDistance(chain.reference().moments(), tolerance);
        witness = new StationaryCoupling(chain, start, gauge, tolerance.value(), budget);
        notes = new ArrayList<>(chain.reference().notes());
    }

    public static SpaceBurnin of(SpaceChain chain, Start start, Tolerance tolerance, Pairing pairing, Budget budget) {
        CoupledBurnin analysis = new CoupledBurnin(chain, start, tolerance, pairing, budget);
        try {
            return analysis.describe(analysis.run(), false);
        } catch (StationaryCoupling.Lost lost) {
            if (lost.isSlow) analysis.notes.add(Sticking.remedy(chain));
            return none(lost.reason, start, tolerance, false, analysis.notes);
        } catch (Budget.Stopped stopped) {
            if (analysis.known.isEmpty()) return none(Budget.Stopped.REASON, start, tolerance, true, analysis.notes);
            analysis.notes.add(
                    "The figures rest on the pairs that had ended, and were not checked against the pilot run.");
            return analysis.describe(analysis.known.get(), true);
        }
    }

    /** An answer without figures. */
    public static SpaceBurnin none(
            String reason, Start start, Tolerance tolerance, boolean partial, List<String> notes) {
        OptionalLong none = OptionalLong.empty();
        return new SpaceBurnin(
                none, none, none, reason, start, tolerance, List.of(), Optional.empty(), 0, 0, 0, partial, notes);
    }

    private BurninCurve run() throws StationaryCoupling.Lost {
        Reference reference = chain.reference();
        Optional<String> obstacle = reference.lacksMoment(1);
        if (reference.tail().filter(HeavyTail::isImproper).isPresent()) obstacle = reference.doubt();
        // An update's variance is only in doubt, and a standard deviation that is too small makes the answer safer.
        if (obstacle.isEmpty()
                && tolerance.inStandardDeviations()
                && chain.sampler().isPresent()) {
            obstacle = reference.lacksMoment(2).map(why -> why + "; give the tolerance as a plain distance");
        }
        if (obstacle.isEmpty()) obstacle = reference.doubt();
        if (obstacle.isPresent()) throw new StationaryCoupling.Lost(obstacle.get());
        reference
                .tail()
                .ifPresent(tail -> notes.add("Since " + tail + ", a rare long excursion may have been missed."));
        long lag = pairing.lag().isPresent()
                ? pairing.lag().getAsInt()
                : Math.max(reference.settling(), 2 + witness.horizon() * 5 / 4);
        if (chain.isBiased()) bias = Optional.of(Bias.of(chain, gauge, budget));
        for (int attempt = 0; ; attempt++) {
            BurninCurve curve = couple(
                    (int) Math.min(lag, Integer.MAX_VALUE),
                    budget.on(Budget.Part.PAIRS).branch(attempt));
            OptionalLong steps = curve.steps(SpaceBurnin.Point::upper);

            if (isLagTooShort(curve)) {
                lag *= 2;
                continue;
            }
            if (steps.isEmpty()) return curve;
            int witnesses = Math.max(64, Math.min(1024, curve.pairs() / 4));
            OptionalDouble objection = witness.objection(
                    witnesses, steps.getAsLong(), bias.map(Interval::upper).orElse(0.0));
            if (objection.isEmpty()) {
                boolean uneven = chain.sampler().isEmpty() && curve.even() < steps.getAsLong();
                return uneven ? curve.raisedTo(witness.split(steps.getAsLong())) : curve;
            }
            if (!mayRaiseLag()) {
                throw new StationaryCoupling.Lost(
                        "pairs with the lag " + lag + " came together, yet chains from the start were then still "
                                + Numbers.text(objection.getAsDouble(), 2)
                                + " from chains at the pilot's draws: part of the mass is reached too seldom for that lag");
            }
            known = Optional.empty();
            lag *= 4;
        }
    }

    private boolean mayRaiseLag() {
        return pairing.lag().isEmpty() && spent < budget.evaluations() / 2;
    }

    private boolean isLagTooShort(BurninCurve curve) {
        return mayRaiseLag() && curve.steps(SpaceBurnin.Point::distance).orElse(0) > curve.lag();
    }

    private BurninCurve couple(int lag, Budget streams) throws StationaryCoupling.Lost {
        SpaceKernel kernel = chain.kernel();
        long cap = Math.max((long) CAP_IN_LAGS * lag, budget.evaluations() / (2L * FIRST_PAIRS * kernel.work()));
        CoupledPairs.Source source = CoupledPairs.Source.of(kernel, start);
        CoupledPairs runner = new CoupledPairs(kernel, new CoupledPairs.Plan(source, source, lag, cap), streams);
        LaggedSums tally = new LaggedSums(gauge);
        long before = spent;
        int most = pairing.pairs().orElse(MOST_PAIRS);
        // A slow chain gets fewer pairs, and with them a wider interval.
        int first = (int) Math.max(64, Math.min(FIRST_PAIRS, budget.evaluations() / (4L * lag * kernel.work())));
        for (int pairs = Math.min(most, pairing.pairs().isPresent() ? FIRST_ROUND : first);
                ;
                pairs = (int) Math.min(most, 2L * pairs)) {
            budget.progress().report(Numbers.count(pairs) + " pairs with the lag " + Numbers.count(lag));
            Optional<CoupledPairs.Failure> failure = runner.fill(tally, pairs);
            if (failure.isPresent())
                throw new StationaryCoupling.Lost(
                        explain(failure.get(), cap), failure.get().kind() != CoupledPairs.Failure.Kind.ESCAPED);
            BurninCurve curve = BurninCurve.of(tally, lag, kernel.work(), bias, tolerance.value());
            known = Optional.of(curve);
            spent = before + curve.evaluations();
            if (pairs == most || isLagTooShort(curve) || (pairing.pairs().isEmpty() && isEnough(curve))) return curve;
        }
    }

    /** The less steady the answer, the more of the budget it may take. */
    private boolean isEnough(BurninCurve curve) {
        double room = tolerance.value() - bias.map(Interval::upper).orElse(0.0);
        if (room <= gauge.negligible) return true;
        double slack = curve.slack();
        if (slack == 1)
            return 2 * spent > budget.evaluations()
                    || pairsNeeded(curve) * (double) curve.evaluations() / curve.pairs()
                            > 8.0 * (double) budget.evaluations();
        if (slack > 0.1) return curve.evaluations() > budget.evaluations() / 8;
        return curve.evaluations() > budget.evaluations() / (slack > 0.02 ? 200 : 5000);
    }

    /** The floor falls with the number of pairs. */
    private double pairsNeeded(BurninCurve curve) {
        double offset = bias.map(Interval::upper).orElse(0.0);
        return 2.0 * curve.pairs() * (curve.floor() - offset) / (tolerance.value() - offset);
    }

    private String explain(CoupledPairs.Failure failure, long cap) {
        return switch (failure.kind()) {
            case ESCAPED -> Equilibration.ESCAPE;
            case STUCK -> Sticking.reason(chain, failure.at());
            case APART ->
                "a pair did not come together within " + Numbers.count(cap) + " steps, all that " + chain.limit(budget)
                        + " allows; one of its chains was at " + chain.describe(failure.at());
        };
    }

    private SpaceBurnin describe(BurninCurve curve, boolean partial) {
        OptionalLong steps = curve.steps(SpaceBurnin.Point::upper);
        OptionalLong estimate = steps.isPresent() ? curve.steps(SpaceBurnin.Point::distance) : steps;
        if (estimate.orElse(0) > curve.lag()) {
            notes.add(
                    "The lag is shorter than the burn-in, which loosens the bound; a longer one may give fewer steps.");
        }
        if (steps.isPresent() && curve.slack() > 0.2)
            notes.add("The interval is wide; more pairs would lower the upper limit.");
        return new SpaceBurnin(
                steps,
                estimate,
                curve.stepsLower(),
                reason(curve, steps),
                start,
                tolerance,
                curve.shown(),
                bias,
                curve.lag(),
                curve.pairs(),
                spent + witness.evaluations,
                partial,
                notes);
    }

    private String reason(BurninCurve curve, OptionalLong steps) {
        String all = "all " + Numbers.count(curve.pairs()) + " pairs came together";
        if (steps.isPresent())
            return all + ", and from then on the 95% upper limit of their bound is within the tolerance";
        if (bias.isPresent() && bias.get().upper() + gauge.negligible >= tolerance.value()) {
            return "the sampler has no Metropolis test, and its bias of "
                    + Numbers.text(bias.get().lower(), 2) + " to "
                    + Numbers.text(bias.get().upper(), 2)
                    + (bias.get().lower() > tolerance.value() ? " exceeds" : " may exceed")
                    + " the tolerance; a smaller step has less";
        }
        return all + ", but so few cannot vouch for a distance below " + Numbers.text(curve.floor(), 2)
                + "; this tolerance needs about " + Numbers.text(pairsNeeded(curve), 1) + " pairs";
    }
}
