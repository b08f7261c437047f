package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Sampler;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.scan.ScanMaximum;
import org.mixrate.line.spectrum.ReversibleBound;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.weight.CheckedWeight;
import org.mixrate.line.weight.WeightCheck;
import org.mixrate.line.weight.WeightSearch;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.SplineSpace;
import org.mixrate.result.Certificate;
import org.mixrate.result.Evidence;
import org.mixrate.result.Rate;
import org.mixrate.result.Supremum;
import org.mixrate.result.Verdict;

/** From a chain to its verdict: look for an obstacle, bound the rate from below, find a weight, and try to refute it. */
public final class LineRateAnalysis {
    private static final double[] QUANTILES = {0.001, 0.1, 0.5, 0.9, 0.999};
    /** A gap smaller than this is lost in the rounding of the quadrature. */
    private static final double LEAST_GAP = 1e-10;

    private final LineChain chain;
    private final Survey survey;
    /** An independence sampler has no spectrum beyond its rejection probabilities. */
    private final boolean needsQuotient;

    private final OneStepLaws steps;
    private final ChainStructure ground;
    private final ScanLayout layout;
    private final List<String> notes;
    private final UnweightedSuprema unweighted;
    private double lower;

    private LineRateAnalysis(LineChain chain) {
        this.chain = chain;
        survey = chain.survey();
        needsQuotient = chain.isReversible()
                && chain.sampler().flatMap(Sampler::proposalDensity).isEmpty();
        steps = chain.steps();
        ground = chain.ground();
        layout = ground.layout();
        notes = Wording.notesOn(chain);
        chain.progress().report("scanning W over the whole support");
        unweighted = new UnweightedSuprema(chain);
    }

    public static Rate of(LineChain chain) {
        return new LineRateAnalysis(chain).decide();
    }

    private Rate decide() {
        Optional<String> obstacle = ground.obstacle();
        if (obstacle.isPresent()) {
            lower = 1;
            return result(Verdict.NOT_GEOMETRIC, obstacle.get(), Optional.empty());
        }
        chain.progress().report("bounding the rate from below");
        lower = Math.max(unweighted.rejectionReached(), ground.farAndEigenvalueBound());
        lower = Math.max(lower, unweighted.linearMeanRate());
        double quotient = needsQuotient && survey.knowsAllBreaks()
                ? ReversibleBound.atStage(0, survey, layout.edges(), steps)
                : 0;
        lower = Math.max(lower, quotient);
        if (!survey.knowsAllBreaks())
            return undecided("the chain has more jumps or kinks than can be listed and tested");
        if (ground.limitation().isPresent()) {
            lower = 0;
            return undecided(ground.limitation().get());
        }
        if (ground.walls().isSeamBroken()) {
            return undecided((chain.sampler().isPresent()
                            ? "the density jumps, has a kink that the sampler feels, or vanishes"
                            : "the step jumps")
                    + " where the circle closes, at ±π; write a periodic formula, or turn that place away from ±π");
        }
        if (lower > 1 - LEAST_GAP) {
            return undecided("the chain is so slow that no rate can be told from 1: each step removes less than "
                    + Numbers.text(LEAST_GAP) + " of the distance, as when a mode is out of reach");
        }
        chain.progress().report("searching for a weight");
        WeightCheck best = bestWeight();
        chain.progress().report("checking the rate against its lower bound");
        // Steps that did not settle are the dearest, and finer meshes would take many more of them.
        if (needsQuotient && best.peak().kind() != Supremum.Kind.UNSETTLED) sharpenLower(best, quotient);
        Optional<String> doubt = doubt(best);
        if (doubt.isPresent()) return undecided(doubt.get());
        addNotes(best);
        String reason = best.scan() == unweighted.scan()
                ? "W(x) itself stays at or below that rate over the whole support"
                : "a weight g keeps W_g(x) at or below that rate over the whole support";
        return result(Verdict.GEOMETRIC, reason, Optional.of(best));
    }

    /** A weight whose tail is a power gives the smaller C(x), so it is tried first wherever it can work. */
    private WeightCheck bestWeight() {
        WeightCheck plain = unweighted.check();
        if (plain.rate() - lower < 3e-5 * (1 - lower)) return plain;
        boolean proportional = true;
        for (TailBehaviour field : ground.fields())
            proportional &= !field.approach().isTail() || field.isProportional();
        WeightSearch search = new WeightSearch(layout, ground.bridgedSteps(), plain, lower);
        Optional<WeightCheck> found = proportional ? search.run(SplineSpace.Tail.LOGARITHMIC) : Optional.empty();
        if (found.isEmpty() || found.get().failsInATail()) found = search.run(SplineSpace.Tail.LINEAR);
        double sofar = Math.min(plain.rate(), found.isPresent() ? found.get().rate() : 1);
        if (chain.isCircular() && ground.walls().bridges().isEmpty() && sofar - lower > 0.01 * (1 - lower)) {
            Optional<WeightCheck> cut = search.runFromCutCircle();
            if (cut.isPresent() && cut.get().rate() < sofar) found = cut;
        }
        if (found.isEmpty()) return plain;
        WeightCheck check = found.get();
        double omitted = OmittedSteps.shareOfW(chain, check.weight());
        WeightCheck weighted =
                new WeightCheck(check.weight(), check.scan(), check.peak().raisedBy(omitted));
        return weighted.rate() < plain.rate() || plain.rate() >= 1 ? weighted : plain;
    }

    /** Refines the lower bound until it meets the rate or stops rising. */
    private void sharpenLower(WeightCheck best, double firstQuotient) {
        double[] hints = best.edges();
        double quotient = firstQuotient;
        for (int stage = 1; stage < ReversibleBound.STAGES; stage++) {
            double gap = 1 - lower;
            if (Math.min(1, best.rate()) - lower < 7e-4 * gap) return;
            double rise = ReversibleBound.atStage(stage, survey, hints, steps) - quotient;
            quotient += Math.max(0, rise);
            lower = Math.max(lower, quotient);
            if (rise < 3e-4 * gap || quotient + 3 * rise < lower) return;
            if (stage == 1) hints = DoubleList.halved(hints);
        }
    }

    /** Why the best weight's figure may not be printed, if there is a reason. */
    private Optional<String> doubt(WeightCheck best) {
        ScanMaximum peak = best.peak();
        String place = Wording.place(chain.chain(), peak.at());
        if (peak.kind() == Supremum.Kind.INFINITE) {
            return Optional.of("no weight was found that keeps W_g bounded " + place);
        }
        if (peak.kind() == Supremum.Kind.UNSETTLED) return Optional.of("the computation of W did not settle " + place);
        if (best.rate() > 1 - LEAST_GAP) {
            return Optional.of("no weight was found under which every step contracts, though nothing rules a rate out");
        }
        for (TailBehaviour field : ground.fields()) {
            double farthest = best.scan().farthest(field.approach());
            if (field.changesBeyond(farthest)) {
                return Optional.of("the chain changes its form beyond x = " + Numbers.text(farthest, 3)
                        + ", where rounding hides what a step does");
            }
        }
        if (lower > best.rate()) {
            String both = Numbers.text(best.rate(), 9) + " against " + Numbers.text(lower, 9);
            lower = 0;
            return Optional.of(
                    "two independent computations disagree: the rate found is below its lower bound, " + both);
        }
        OptionalDouble contradiction = best.contradiction(layout, steps);
        if (contradiction.isEmpty()) return Optional.empty();
        return Optional.of(
                "the steps from neighbouring points " + Wording.place(chain.chain(), contradiction.getAsDouble())
                        + " differ by more than W accounts for, as they do at a jump");
    }

    private void addNotes(WeightCheck best) {
        if (chain.isBiased()) {
            notes.add("Without a Metropolis test the chain converges to a law of its own, which is not the target.");
        }
        if (!ground.walls().jumps().isEmpty()) {
            notes.add("The step jumps "
                    + Wording.place(chain.chain(), ground.walls().jumps().get(0))
                    + ", so W is infinite there. The weight"
                    + " has an atom at each such point, and the bound holds from every start but these.");
        }
        if (best.rate() - lower > 0.01 * (1 - lower)) {
            notes.add("The true rate lies between the lower bound and the rate. They differ where steps from"
                    + " neighbouring points can cross, which a one-step bound counts against the chain, or where the"
                    + " search for a weight stops short.");
        }
    }

    private Rate undecided(String reason) {
        return result(Verdict.UNDECIDED, reason, Optional.empty());
    }

    private Rate result(Verdict verdict, String reason, Optional<WeightCheck> check) {
        return new Rate(
                verdict,
                reason,
                check.isPresent() ? OptionalDouble.of(check.get().rate()) : OptionalDouble.empty(),
                OptionalDouble.of(lower),
                unweighted.supW(),
                unweighted.supWPointwise(),
                check.isPresent() ? Optional.of(certificate(check.get())) : Optional.empty(),
                Optional.empty(),
                Evidence.NUMERICAL,
                notes);
    }

    private Certificate certificate(WeightCheck check) {
        PiecewiseLaw law = ground.stationaryLaw().orElse(survey.law());
        CheckedWeight weight = new CheckedWeight(
                check,
                ground.truncation() < 1e-3 * law.spread() ? ground.stationary() : List.of(),
                layout,
                steps,
                chain.tails());
        List<Certificate.Row> rows = new ArrayList<>();
        for (double probability : QUANTILES) {
            double x = law.quantile(probability);
            if (survey.contains(x) && !layout.isOnBridge(x)) {
                rows.add(new Certificate.Row(probability, x, Math.exp(weight.logAt(x)), weight.constant(x)));
            }
        }
        double[] points = check.scan().points();
        double error = check.peak().ceiling() - check.peak().value();
        return new Certificate(weight, rows, points.length, points[0], points[points.length - 1], error);
    }
}
