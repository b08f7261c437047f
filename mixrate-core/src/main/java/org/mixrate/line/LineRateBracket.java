package org.mixrate.line;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.line.power.MeshSearch;
import org.mixrate.line.scan.Discontinuities;
import org.mixrate.line.spectrum.ReversibleBound;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.weight.LogWeight;
import org.mixrate.line.weight.Majorant;
import org.mixrate.line.weight.PeriodicTail;
import org.mixrate.line.weight.RateTolerance;
import org.mixrate.line.weight.Ripples;
import org.mixrate.line.weight.WeightCheck;
import org.mixrate.line.weight.WeightSearch;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Rounding;
import org.mixrate.math.SplineSpace;
import org.mixrate.result.Supremum;

/**
 * Bounds the rate from below by the spectrum, and from above by the supremum of W_g under the best weight g found,
 * for one step and, if that is not sharp, for many.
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

    /** From this far on, powers are taken before the lower bound is refined. */
    private static final double FAR = 0.1;

    /** How far above the spectral radius a rate from powers is sought, in turn. A nearer one needs a finer mesh. */
    private static final double[] SLACKS = {0.015, 0.027, 0.1, 0.3};

    /** A slack is tried only if the bounds are this many slacks apart. */
    private static final double WORTH_A_SLACK = 1.1;

    /** No further one is tried once the rate is within this many slacks of the least that the mesh allows. */
    private static final double WITHIN_A_SLACK = 0.8;

    /** The stationary mass on each side of the mesh for the powers. */
    private static final double MASS_OFF_MESH = 1e-9;

    /** A step is taken to reach so many times its typical length. */
    private static final double REACH = 3;

    /** The mesh ends this far short of a pole of W, in units of its scale, where the weight is still a spline. */
    private static final double POLE_OFF_MESH = 1e-3;

    /** How much a second pair of ρ and C(x) may give up. */
    private static final double CONCESSION = 0.15;

    private final LineChain chain;
    private final ChainStructure structure;
    private final UnweightedSuprema unweighted;
    private final boolean needsQuotient;
    /** The cusps of K, and the states at which checks have found more than their searches did. */
    private final DoubleList rough = new DoubleList();

    private boolean mayRaiseLower;
    private double quotient;
    private double lower;
    private Ripples ripples = Ripples.NONE;
    private @Nullable MeshSearch meshes;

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

    /** Finds the best weight for one step, and raises the lower bound toward its rate. */
    WeightCheck narrow() {
        chain.progress.report("searching for a weight");
        WeightCheck best = bestWeight();
        chain.progress.report("checking the rate against its lower bound");
        // Steps that did not converge cost the most, and finer meshes would take many more of them.
        mayRaiseLower = needsQuotient && best.peak().kind() != Supremum.Kind.UNSETTLED;
        // Powers show at less cost whether a rate far above the lower bound leaves that room to rise.
        boolean far = Math.min(1, best.rate()) - lower > FAR * (1 - lower);
        if (!far || unweighted.hasOneSign() || chain.survey().mayRipple()) raiseLower(best);
        if (far && !isSharp(best) && unweighted.hasOneSign()) best = withGentleWeight(best);
        return isSharp(best) ? best : withRipples(best);
    }

    boolean isSharp(WeightCheck check) {
        return RateTolerance.isSharp(check.rate(), lower);
    }

    private WeightCheck bestWeight() {
        WeightCheck plain = unweighted.check();
        if (plain.rate() - lower < NEEDS_NO_WEIGHT * (1 - lower)) return plain;
        WeightSearch search = search(plain.majorant(), 0);
        Optional<WeightCheck> found = run(search, true);
        rough.addAll(search.violations());
        double soFar = Math.min(plain.rate(), found.isPresent() ? found.get().rate() : 1);
        if (chain.isCircular() && structure.discontinuities.bridges().isEmpty() && isWide(soFar)) {
            Optional<WeightCheck> cut = search.runFromCutCircle();
            if (cut.isPresent() && cut.get().rate() < soFar) found = cut;
        }
        return found.map(this::withOmittedSteps)
                .filter(weighted -> weighted.rate() < plain.rate() || plain.rate() >= 1)
                .orElse(plain);
    }

    /**
     * If K is positive, some weight is sharp. The best one can be too steep to check, as when the rejections at a wall
     * set the rate, and one that gives up a little is far gentler.
     */
    private WeightCheck withGentleWeight(WeightCheck best) {
        return below(lower + SLACKS[0] * (1 - lower), best.majorant(), best)
                .filter(gentle -> gentle.rate() < best.rate())
                .orElse(best);
    }

    /** Tries again with a weight that follows the period of each tail, if there is one. */
    private WeightCheck withRipples(WeightCheck smooth) {
        if (!unweighted.wasComputed()) return smooth;
        Optional<PeriodicTail> left = PeriodicTail.of(structure.layout, chain.steps(), -1);
        Optional<PeriodicTail> right = PeriodicTail.of(structure.layout, chain.steps(), 1);
        if (left.isEmpty() && right.isEmpty()) return smooth;
        for (Optional<PeriodicTail> tail : List.of(left, right))
            lower = Math.max(lower, tail.map(PeriodicTail::limit).orElse(0.0));
        ripples = Ripples.of(left, right, structure.layout.law());
        WeightCheck rippled = bestWeight();
        return rippled.rate() < smooth.rate() ? rippled : smooth;
    }

    /** A check that rests on powers of K, if the one-step rate is not sharp and it does better. */
    Optional<WeightCheck> overManySteps(WeightCheck oneStep) {
        Optional<WeightCheck> found = fromPowers(oneStep);
        if (found.isEmpty()) raiseLower(oneStep);
        return found;
    }

    private Optional<WeightCheck> fromPowers(WeightCheck oneStep) {
        if (isSharp(oneStep) || !unweighted.wasComputed()) return Optional.empty();
        if (oneStep.rate() < 1 && unweighted.hasOneSign()) return Optional.empty();
        // No mesh takes a pole of W out of the remainder, so one that defeats a single step defeats many.
        if (!oneStep.peak().isFinite() && unweighted.isUnboundedInside()) return Optional.empty();
        // A periodic tail is bounded step by step in any case, and as a rule that is what loses most.
        if (ripples != Ripples.NONE && oneStep.rate() < 1) return Optional.empty();
        chain.progress.report("taking powers of the step");
        double toBeat = Math.min(1, oneStep.rate());
        Optional<WeightCheck> best = Optional.empty();
        for (double share : SLACKS) {
            if (toBeat - lower < WORTH_A_SLACK * share * (1 - lower)) break;
            Optional<Majorant> majorant = meshes().sharp(share, share == SLACKS[0], rough.toSortedSet());
            if (majorant.isEmpty()) continue;
            double least = majorant.get().leastRate();
            if (least - lower > (share + NARROW) * (1 - lower)) raiseLower(oneStep, (least - share) / (1 - share));
            if (least >= toBeat) break;
            Optional<WeightCheck> check = below(least, majorant.get(), oneStep);
            if (check.isEmpty() || !(check.get().rate() < toBeat)) continue;
            best = check;
            toBeat = check.get().rate();
            if (toBeat - least < WITHIN_A_SLACK * share * (1 - least)) break;
        }
        return best;
    }

    /** A check that gives up a little of the best one's gap for a smaller constant C(x), in one step if that is near. */
    Optional<WeightCheck> relaxed(WeightCheck best, Optional<WeightCheck> oneStep) {
        double enough = best.rate() + CONCESSION * (1 - best.rate());
        WeightCheck check = oneStep.filter(single -> single.rate() < (best.rate() + enough) / 2)
                .orElse(best);
        chain.progress.report("searching for a smaller constant");
        if (check.majorant().steps() == 1) return below(enough, check.majorant(), check);
        return meshes().relaxed(CONCESSION, rough.toSortedSet())
                .flatMap(majorant -> below(majorant.leastRate(), majorant, check));
    }

    /** Seeks any rate up to {@code enough}, first with the kind of tail that an earlier weight has. */
    private Optional<WeightCheck> below(double enough, Majorant majorant, WeightCheck earlier) {
        boolean polynomial = earlier.weight().tail() != SplineSpace.Tail.LINEAR;
        WeightSearch search = search(majorant, enough);
        Optional<WeightCheck> found = run(search, polynomial);
        rough.addAll(search.violations());
        return found.map(this::withOmittedSteps);
    }

    private WeightSearch search(Majorant majorant, double enough) {
        return new WeightSearch(
                structure.layout,
                structure.bridgedSteps(),
                majorant,
                ripples,
                unweighted::growth,
                new RateTolerance(lower, enough, needsQuotient ? !unweighted.hasOneSign() : chain.isReversible()));
    }

    /** A weight with polynomial tails gives the smaller constant C(x), and can work where steps grow with the distance. */
    private Optional<WeightCheck> run(WeightSearch search, boolean polynomialFirst) {
        if (!isProportional()) return search.run(SplineSpace.Tail.LINEAR);
        Optional<WeightCheck> found =
                search.run(polynomialFirst ? SplineSpace.Tail.LOGARITHMIC : SplineSpace.Tail.LINEAR);
        if (found.isPresent() && !found.get().failsInATail()) return found;
        return search.run(polynomialFirst ? SplineSpace.Tail.LINEAR : SplineSpace.Tail.LOGARITHMIC);
    }

    private boolean isProportional() {
        return structure.tailBehaviours().stream().allMatch(end -> !end.approach.isTail() || end.isProportional());
    }

    private WeightCheck withOmittedSteps(WeightCheck check) {
        if (chain.tails().isEmpty()) return check;
        LogWeight envelope = check.envelope();
        return check.raisedBy(OmittedSteps.shareOfW(chain, envelope) * envelope.largestRatioTo(check.weight()));
    }

    private MeshSearch meshes() {
        if (meshes == null) {
            rough.addAll(Cusps.of(chain, meshEnd(-1), meshEnd(1)));
            meshes = new MeshSearch(
                    structure.layout, structure.bridgedSteps(), meshEnd(-1), meshEnd(1), lower, !isProportional());
        }
        return meshes;
    }

    /** The powers are taken on a mesh over the mass, up to any wall at which W is moderate. */
    private double meshEnd(int direction) {
        double[] edges = structure.layout.edges();
        double limit = edges[direction < 0 ? 0 : edges.length - 1];
        if (chain.isCircular()) return limit;
        PiecewiseLaw law = structure.layout.law();
        double outside = Math.max(MASS_OFF_MESH * (1 - lower), Rounding.RELATIVE);
        double end = law.quantile(direction < 0 ? outside : 1 - outside);
        double room = direction * (limit - end);
        if (structure.layout.isOpen(direction))
            return room > law.spread() ? belowValleys(end, direction) : (limit + law.quantile(0.5)) / 2;
        if (!unweighted.growsToward(limit)) return room < law.spread() ? limit : end;
        Discontinuities walls = structure.discontinuities;
        double zone = Math.max(POLE_OFF_MESH * walls.scale(limit), walls.hair(limit) / POLE_OFF_MESH);
        return limit - direction * Math.max(room, zone);
    }

    /**
     * A long step from a valley between modes is accepted wherever the density is higher. If that lay off the mesh, paths
     * could go to and fro between the two without cancelling, so the mesh's end is moved out.
     */
    private double belowValleys(double end, int direction) {
        double[] modes = chain.survey().modes();
        if (!chain.comparesDensities() || modes.length < 2) return end;
        double[] x = DoubleList.halved(DoubleList.halved(structure.layout.edges()));
        double[] logW = chain.logImportance(x);
        double level = Double.POSITIVE_INFINITY;
        for (int i = 0; i < x.length; i++) {
            boolean reaches = Math.abs(x[i] - end) < REACH * structure.discontinuities.stride();
            if (reaches && x[i] > modes[0] && x[i] < modes[modes.length - 1]) level = Math.min(level, logW[i]);
        }
        if (chain.logImportance(new double[] {end})[0] < level) return end;
        for (int i = direction < 0 ? x.length - 2 : 1; i > 0 && i < x.length - 1; i += direction) {
            if (direction * (x[i] - end) > 0 && logW[i] < level) return x[i];
        }
        return end;
    }

    private void raiseLower(WeightCheck best) {
        raiseLower(best, Math.min(1, best.rate()));
    }

    /** Refines on the edges of a weight, until the bound is near a {@code ceiling} that it is not expected to pass. */
    private void raiseLower(WeightCheck best, double ceiling) {
        if (!mayRaiseLower) return;
        mayRaiseLower = false;
        // A weight that was hardly refined would only repeat the first mesh.
        boolean coarse = isWide(best.rate()) && best.edges().length < 1.5 * structure.layout.edges().length;
        double[] hints = coarse ? DoubleList.halved(best.edges()) : best.edges();
        for (int stage = 1; stage < ReversibleBound.STAGES; stage++) {
            double gap = 1 - lower;
            if (ceiling - lower < NARROW * gap) return;
            double rise = ReversibleBound.atStage(stage, chain.survey(), hints, chain.steps()) - quotient;
            quotient += Math.max(0, rise);
            lower = Math.max(lower, quotient);
            if (rise < LEAST_RISE * gap || quotient + 3 * rise < lower) return;
            if (stage == 1) hints = DoubleList.halved(hints);
        }
    }
}
