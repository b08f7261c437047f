package org.mixrate.coupling.pairs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.decay.Focus;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceBurnin;

/**
 * Answers the question of the burn-in in R^d. The {@link CoupledBurnin} is that of the whole state. The {@link
 * MarginalBurnin} adds that of each coordinate or gives that of a quantity, and {@link Arrivals} counts the starts
 * that stick.
 */
public final class SpaceBurninAnalysis {
    /** With fewer chains that arrive, the rest get no figures. The limits need as many independent starts. */
    private static final int FEWEST_ARRIVALS = 16;

    /** The share of the tolerance by which a quantity's law may differ between modes, if the budget allows. */
    private static final double AMBIGUITY = 1.0 / 3;

    private SpaceBurninAnalysis() {}

    /** The steps are counted from the source's states, which chains have reached from the question's start. */
    public static SpaceBurnin of(SpaceChain chain, CoupledPairs.Source source, BurninQuestion question, Budget budget) {
        if (question.of().isPresent()) return ofQuantity(chain, source, question, budget);
        CoupledBurnin joint = new CoupledBurnin(chain, source, question, budget);
        SpaceBurnin whole = joint.answer();
        if (whole.partial() || !joint.admitsMarginals()) return whole;
        try {
            Optional<Arrivals> arrivals = joint.failure
                    .filter(failure -> failure.isSlow() && source.pool() == 0)
                    .flatMap(failure -> Arrivals.of(
                            chain,
                            source,
                            failure.reason.is(PairsReason.CHAIN_STUCK)
                                    || failure.reason.is(PairsReason.CHAIN_STUCK_ON_SLOPE),
                            budget));
            if (arrivals.isPresent())
                return whole.with(
                        whole.steps(), Optional.of(stuck(chain, arrivals.get(), question, budget)), 0, List.of());
            return withMarginals(whole, joint, source, budget);
        } catch (Budget.Stopped stopped) {
            return whole.interrupted();
        }
    }

    private static SpaceBurnin withMarginals(
            SpaceBurnin whole, CoupledBurnin joint, CoupledPairs.Source source, Budget budget) {
        MarginalBurnin marginal = new MarginalBurnin(
                Focus.whole(joint.chain),
                source,
                whole.tolerance(),
                joint.bias.map(Interval::upper).orElse(0.0),
                joint.failure.flatMap(failure -> failure.place),
                budget);
        try {
            MarginalBurnin.Run run = marginal.find(whole.steps(), whole.evaluations());
            List<Reason> notes = new ArrayList<>();
            if (run.steps().isEmpty() && whole.pairs() == 0)
                notes.add(PairsReason.NO_MARGINAL_BURNIN.of(failure(run, joint.chain, budget)));
            else if (whole.steps().isEmpty() && run.steps().isPresent()) notes.add(PairsReason.MARGINALS_ONLY.of());
            return whole.with(run.steps(), Optional.empty(), marginal.evaluations, notes);
        } catch (NoBurnin escaped) {
            return joint.question.unanswered(escaped.reason, whole.caveats());
        }
    }

    private static Reason failure(MarginalBurnin.Run run, SpaceChain chain, Budget budget) {
        return run.hopeful().isPresent()
                ? PairsReason.MARGINAL_TOO_FEW_PAIRS.of(run.pairs(), Math.max(2 * run.pairs(), run.needed()))
                : PairsReason.MARGINAL_NOT_REACHED.of(run.last(), chain.limit(budget));
    }

    private static SpaceBurnin.Stuck stuck(
            SpaceChain chain, Arrivals arrivals, BurninQuestion question, Budget budget) {
        SpaceBurnin rest = arrivals.arrived().size() < FEWEST_ARRIVALS
                ? question.unanswered(
                        PairsReason.TOO_FEW_ARRIVE.of(arrivals.arrived().size(), arrivals.chains()), List.of())
                : of(
                        chain,
                        CoupledPairs.Source.inTurn(arrivals.arrived()),
                        question,
                        budget.branch(1).withBudget(budget.evaluations() / 2));
        if (rest.partial()) throw new Budget.Stopped();
        int stuck = arrivals.stuck().size();
        return new SpaceBurnin.Stuck(
                (double) stuck / arrivals.chains(),
                Statistics.shareUpperLimit(stuck, arrivals.chains()),
                arrivals.after(),
                chain.kernel().labels().get(Sticking.culprit(chain, arrivals.stuck(), budget)),
                rest.steps().stream().map(steps -> arrivals.after() + steps).findAny(),
                rest.marginalSteps().stream()
                        .map(steps -> arrivals.after() + steps)
                        .findAny(),
                rest.cause());
    }

    private static SpaceBurnin ofQuantity(
            SpaceChain chain, CoupledPairs.Source source, BurninQuestion question, Budget budget) {
        Tolerance tolerance = question.tolerance();
        if (chain.traits().biased())
            return question.unanswered(
                    PairsReason.QUANTITY_UNDER_BIAS.of(), chain.reference().notes());
        Focus focus = Focus.on(
                chain,
                question.of().orElseThrow(),
                moments -> AMBIGUITY
                        * tolerance.value()
                        / (tolerance.inStandardDeviations() ? 1 : Vectors.largest(moments.sd)),
                budget);
        Reference reference = focus.chain().reference();
        Optional<Reason> obstacle = reference
                .doubt()
                .or(() -> StartTails.fault(question.start(), focus.functions(), chain.kernel(), budget));
        if (obstacle.isPresent()) return question.unanswered(obstacle.get(), reference.notes());
        if (tolerance.inStandardDeviations()) {
            for (int j = 0; j < focus.moments().constant.length; j++) {
                if (!focus.moments().constant[j]) continue;
                Reason constant = PairsReason.QUANTITY_NEVER_VARIED.of(
                        focus.functions().names().get(j), focus.values().draws());
                return question.unanswered(PairsReason.TOLERANCE_LACKS_UNIT.of(constant), reference.notes());
            }
        }
        MarginalBurnin marginal = new MarginalBurnin(focus, source, tolerance, 0, Optional.empty(), budget);
        try {
            MarginalBurnin.Run run = marginal.find(OptionalLong.empty(), 0);
            if (run.steps().isEmpty()) return question.unanswered(failure(run, chain, budget), reference.notes());
            BurninCurve curve =
                    new BurninCurve(run.curve(), 0, run.pairs(), 0, marginal.evaluations, tolerance.value());
            return new SpaceBurnin(
                    run.steps(),
                    curve.steps(SpaceBurnin.Point::distance),
                    curve.stepsLower(),
                    run.steps(),
                    Optional.empty(),
                    PairsReason.MARGINAL_WITHIN_TOLERANCE.of(run.pairs()),
                    question.start(),
                    tolerance,
                    curve.shown(),
                    Optional.empty(),
                    0,
                    run.pairs(),
                    marginal.evaluations,
                    false,
                    reference.notes());
        } catch (NoBurnin escaped) {
            return question.unanswered(escaped.reason, reference.notes());
        }
    }
}
