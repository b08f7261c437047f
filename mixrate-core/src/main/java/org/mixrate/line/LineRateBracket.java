package org.mixrate.line;

import java.util.Optional;
import org.mixrate.line.spectrum.ReversibleBound;
import org.mixrate.line.weight.WeightCheck;
import org.mixrate.line.weight.WeightSearch;
import org.mixrate.math.DoubleList;
import org.mixrate.math.SplineSpace;
import org.mixrate.result.Supremum;

/**
 * Bounds the rate from below by the spectrum, and from above by the supremum of W_g under the best weight g found.
 *
 * <p>The constants are shares of the gap, 1 less the lower bound. They are chosen by judgement and only limit the work.
 */
final class LineRateBracket {
    /** No weight is sought if the supremum of W is this near to the lower bound. */
    private static final double NEEDS_NO_WEIGHT = 3e-5;

    /** The lower bound is refined until it is this near to the rate, or rises by less than {@link #LEAST_RISE}. */
    private static final double NARROW = 7e-4;

    private static final double LEAST_RISE = 3e-4;

    /** Bounds that are farther apart than this are worth another search on the circle, and a note. */
    private static final double WIDE = 0.01;

    private final LineChain chain;
    private final ChainStructure structure;
    private final UnweightedSuprema unweighted;
    private final boolean needsQuotient;
    private double quotient;
    private double lower;

    LineRateBracket(LineChain chain, UnweightedSuprema unweighted) {
        this.chain = chain;
        this.unweighted = unweighted;
        structure = chain.structure();
        chain.progress.report("bounding the rate from below");
        // The spectrum of an independence sampler holds nothing beyond its rejection probabilities.
        needsQuotient = chain.isReversible() && chain.independentProposal().isEmpty();
        lower = Math.max(unweighted.rejectionReached(), structure.tailAndEigenvalueBound());
        if (needsQuotient && chain.survey().knowsAllBreaks())
            quotient = ReversibleBound.atStage(0, chain.survey(), structure.layout.edges(), chain.steps());
        lower = Math.max(lower, Math.max(unweighted.linearMeanRate(), quotient));
    }

    double lower() {
        return lower;
    }

    boolean isWide(double rate) {
        return rate - lower > WIDE * (1 - lower);
    }

    /** Finds the best weight, and raises the lower bound toward its rate. */
    WeightCheck narrow() {
        chain.progress.report("searching for a weight");
        WeightCheck best = bestWeight();
        chain.progress.report("checking the rate against its lower bound");
        // Steps that did not converge cost the most, and finer meshes would take many more of them.
        if (needsQuotient && best.peak().kind() != Supremum.Kind.UNSETTLED) raiseLower(best);
        return best;
    }

    /** A weight with polynomial tails gives the smaller constant C(x), so it is tried first wherever it can work. */
    private WeightCheck bestWeight() {
        WeightCheck plain = unweighted.check();
        if (plain.rate() - lower < NEEDS_NO_WEIGHT * (1 - lower)) return plain;
        boolean proportional =
                structure.tailBehaviours().stream().allMatch(end -> !end.approach.isTail() || end.isProportional());
        WeightSearch search = new WeightSearch(structure.layout, structure.bridgedSteps(), plain, lower);
        Optional<WeightCheck> found = proportional ? search.run(SplineSpace.Tail.LOGARITHMIC) : Optional.empty();
        if (found.isEmpty() || found.get().failsInATail()) found = search.run(SplineSpace.Tail.LINEAR);
        double soFar = Math.min(plain.rate(), found.isPresent() ? found.get().rate() : 1);
        if (chain.isCircular() && structure.discontinuities.bridges().isEmpty() && isWide(soFar)) {
            Optional<WeightCheck> cut = search.runFromCutCircle();
            if (cut.isPresent() && cut.get().rate() < soFar) found = cut;
        }
        if (found.isEmpty()) return plain;
        WeightCheck check = found.get();
        double omitted = OmittedSteps.shareOfW(chain, check.weight());
        WeightCheck weighted =
                new WeightCheck(check.weight(), check.scan(), check.peak().raisedBy(omitted));
        return weighted.rate() < plain.rate() || plain.rate() >= 1 ? weighted : plain;
    }

    private void raiseLower(WeightCheck best) {
        double[] hints = best.edges();
        for (int stage = 1; stage < ReversibleBound.STAGES; stage++) {
            double gap = 1 - lower;
            if (Math.min(1, best.rate()) - lower < NARROW * gap) return;
            double rise = ReversibleBound.atStage(stage, chain.survey(), hints, chain.steps()) - quotient;
            quotient += Math.max(0, rise);
            lower = Math.max(lower, quotient);
            if (rise < LEAST_RISE * gap || quotient + 3 * rise < lower) return;
            if (stage == 1) hints = DoubleList.halved(hints);
        }
    }
}
