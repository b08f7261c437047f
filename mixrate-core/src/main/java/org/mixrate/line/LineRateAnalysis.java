package org.mixrate.line;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.mixrate.line.weight.WeightCheck;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Certificate;
import org.mixrate.result.Evidence;
import org.mixrate.result.Rate;
import org.mixrate.result.Supremum;
import org.mixrate.result.Verdict;

/**
 * Decides whether a chain converges geometrically in W1. It looks for an obstacle in the tails, brackets the rate, and
 * then tries to refute the upper bound before giving it.
 */
public final class LineRateAnalysis {

    /** A gap 1 − ρ smaller than this is lost in the rounding of the quadrature. */
    private static final double LEAST_GAP = 1e-10;

    /** The search for a weight grows with the cube of its jumps, and takes many minutes for so many. */
    private static final int MOST_WEIGHT_JUMPS = 1024;

    private final LineChain chain;
    private final ChainStructure structure;
    private final List<Reason> caveats;
    private final UnweightedSuprema unweighted;

    private LineRateAnalysis(LineChain chain) {
        this.chain = chain;
        structure = chain.structure();
        caveats = chain.caveats();
        chain.progress.report("scanning W over the whole support");
        unweighted = new UnweightedSuprema(chain);
    }

    public static Rate of(LineChain chain) {
        return new LineRateAnalysis(chain).decide();
    }

    private Rate decide() {
        Optional<Reason> obstacle = structure.obstacle();
        if (obstacle.isPresent()) return result(Verdict.NOT_GEOMETRIC, obstacle.get(), 1, Optional.empty());
        LineRateBracket bracket = new LineRateBracket(chain, unweighted);
        if (!chain.survey().knowsAllBreaks() || structure.layout.breaks().length > MOST_WEIGHT_JUMPS)
            return undecided(LineRateReason.TOO_MANY_BREAKS.of(), bracket.lower());
        if (structure.limitation().isPresent())
            return undecided(structure.limitation().get(), 0);
        if (structure.discontinuities.isSeamBroken()) {
            Reason.Code code =
                    chain.hasTarget() ? LineRateReason.DENSITY_NOT_PERIODIC : LineRateReason.UPDATE_NOT_PERIODIC;
            return undecided(code.of(), bracket.lower());
        }
        if (bracket.lower() > 1 - LEAST_GAP)
            return undecided(LineRateReason.GAP_BELOW_ROUNDING.of(LEAST_GAP), bracket.lower());

        WeightCheck oneStep = bracket.narrow();
        WeightCheck best = bracket.overManySteps(oneStep)
                .filter(check -> doubt(check).isEmpty())
                .orElse(oneStep);
        double lower = bracket.lower();
        Optional<Reason> doubt = doubt(best);
        if (doubt.isPresent()) return undecided(doubt.get(), lower);
        if (lower > best.rate()) return undecided(LineRateReason.RATE_BELOW_LOWER_BOUND.of(best.rate(), lower), 0);
        // Only a bound on a single step says how far apart the steps from two points may lie.
        OptionalDouble jump = (oneStep.peak().isFinite() ? oneStep : unweighted.check())
                .contradiction(structure.layout, chain.steps());
        if (jump.isPresent())
            return undecided(LineRateReason.HIDDEN_DISCONTINUITY.of(chain.place(jump.getAsDouble())), lower);

        if (chain.isBiased()) caveats.add(LineRateReason.RATE_IS_TO_BIASED_LAW.of());
        List<Double> jumps = structure.discontinuities.jumps();
        if (!jumps.isEmpty()) caveats.add(LineRateReason.WEIGHT_HAS_ATOMS.of(chain.place(jumps.get(0))));
        if (best.majorant().steps() == 1 ? bracket.isWide(best.rate()) : !bracket.isSharp(best))
            caveats.add(LineRateReason.RATE_BOUNDS_APART.of());
        Reason.Code code = best.scan() == unweighted.scan
                ? LineRateReason.UNWEIGHTED_CONTRACTION
                : best.majorant().steps() == 1
                        ? LineRateReason.WEIGHTED_CONTRACTION
                        : LineRateReason.CONTRACTION_OVER_MANY_STEPS;
        Predicate<WeightCheck> holds = check -> doubt(check).isEmpty() && check.rate() >= lower;
        Optional<WeightCheck> single = Optional.of(oneStep).filter(holds);
        Certificate certificate = new Certificates(chain)
                .of(best, single, () -> bracket.relaxed(best, single).filter(holds));
        return result(Verdict.GEOMETRIC, code.of(), lower, Optional.of(certificate));
    }

    /** Why the supremum of W_g under this weight is no rate for the whole support, if there is a reason. */
    private Optional<Reason> doubt(WeightCheck best) {
        Reason place = chain.place(best.peak().at());
        if (best.peak().kind() == Supremum.Kind.INFINITE)
            return Optional.of(LineRateReason.WEIGHTED_W_UNBOUNDED.of(place));
        if (best.peak().kind() == Supremum.Kind.UNSETTLED)
            return Optional.of(LineRateReason.SUPREMUM_OF_W_UNSETTLED.of(place));
        if (best.rate() > 1 - LEAST_GAP) return Optional.of(LineRateReason.NO_CONTRACTING_WEIGHT.of());
        for (TailBehaviour behaviour : structure.tailBehaviours()) {
            double farthest = best.scan().farthest(behaviour.approach);
            if (behaviour.changesBeyond(farthest)) return Optional.of(LineRateReason.TAIL_CHANGES_FORM.of(farthest));
        }
        return Optional.empty();
    }

    private Rate undecided(Reason cause, double lower) {
        return result(Verdict.UNDECIDED, cause, lower, Optional.empty());
    }

    private Rate result(Verdict verdict, Reason cause, double lower, Optional<Certificate> certificate) {
        return new Rate(
                verdict,
                cause,
                certificate.stream().mapToDouble(Certificate::rate).findAny(),
                OptionalDouble.of(lower),
                unweighted.supW(),
                unweighted.supWPointwise(),
                certificate,
                Optional.empty(),
                Evidence.NUMERICAL,
                caveats);
    }
}
