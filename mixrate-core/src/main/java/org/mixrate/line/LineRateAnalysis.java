package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.line.spectrum.GalerkinEquilibrium;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.weight.CheckedWeight;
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
    private static final double[] QUANTILES = {0.001, 0.1, 0.5, 0.9, 0.999};

    /** A gap 1 − ρ smaller than this is lost in the rounding of the quadrature. */
    private static final double LEAST_GAP = 1e-10;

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
        if (!chain.survey().knowsAllBreaks()) return undecided(LineRateReason.TOO_MANY_BREAKS.of(), bracket.lower());
        if (structure.limitation().isPresent())
            return undecided(structure.limitation().get(), 0);
        if (structure.discontinuities.isSeamBroken()) {
            Reason.Code code =
                    chain.hasTarget() ? LineRateReason.DENSITY_NOT_PERIODIC : LineRateReason.UPDATE_NOT_PERIODIC;
            return undecided(code.of(), bracket.lower());
        }
        if (bracket.lower() > 1 - LEAST_GAP)
            return undecided(LineRateReason.GAP_BELOW_ROUNDING.of(LEAST_GAP), bracket.lower());

        WeightCheck best = bracket.narrow();
        double lower = bracket.lower();
        Optional<Reason> doubt = doubt(best);
        if (doubt.isPresent()) return undecided(doubt.get(), lower);
        if (lower > best.rate()) return undecided(LineRateReason.RATE_BELOW_LOWER_BOUND.of(best.rate(), lower), 0);
        OptionalDouble jump = best.contradiction(structure.layout, chain.steps());
        if (jump.isPresent())
            return undecided(LineRateReason.HIDDEN_DISCONTINUITY.of(chain.place(jump.getAsDouble())), lower);

        if (chain.isBiased()) caveats.add(LineRateReason.RATE_IS_TO_BIASED_LAW.of());
        List<Double> jumps = structure.discontinuities.jumps();
        if (!jumps.isEmpty()) caveats.add(LineRateReason.WEIGHT_HAS_ATOMS.of(chain.place(jumps.get(0))));
        if (bracket.isWide(best.rate())) caveats.add(LineRateReason.RATE_BOUNDS_APART.of());
        Reason.Code code = best.scan() == unweighted.scan
                ? LineRateReason.UNWEIGHTED_CONTRACTION
                : LineRateReason.WEIGHTED_CONTRACTION;
        return result(Verdict.GEOMETRIC, code.of(), lower, Optional.of(best));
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

    private Rate result(Verdict verdict, Reason cause, double lower, Optional<WeightCheck> check) {
        return new Rate(
                verdict,
                cause,
                check.stream().mapToDouble(WeightCheck::rate).findAny(),
                OptionalDouble.of(lower),
                unweighted.supW(),
                unweighted.supWPointwise(),
                check.map(this::certificate),
                Optional.empty(),
                Evidence.NUMERICAL,
                caveats);
    }

    private Certificate certificate(WeightCheck check) {
        PiecewiseLaw law = structure.stationaryLaw().orElse(chain.survey().law());
        boolean whole = structure.truncation() < GalerkinEquilibrium.NEGLIGIBLE_TRUNCATION * law.spread();
        List<PiecewiseLaw> stationary = whole ? structure.stationary() : List.of();
        CheckedWeight weight = new CheckedWeight(check, stationary, chain.survey(), chain.steps(), chain.tails());
        List<Certificate.Row> rows = new ArrayList<>();
        for (double probability : QUANTILES) {
            double x = law.quantile(probability);
            if (chain.survey().contains(x) && !structure.layout.isOnBridge(x)) {
                rows.add(new Certificate.Row(probability, x, Math.exp(weight.logAt(x)), weight.constant(x)));
            }
        }
        double[] points = check.scan().points();
        double error = check.peak().ceiling() - check.peak().value();
        return new Certificate(weight, rows, points.length, points[0], points[points.length - 1], error);
    }
}
