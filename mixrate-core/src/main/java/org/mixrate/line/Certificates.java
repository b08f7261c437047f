package org.mixrate.line;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.mixrate.line.scan.ScanMaximum;
import org.mixrate.line.spectrum.GalerkinEquilibrium;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.weight.CheckedWeight;
import org.mixrate.line.weight.WeightCheck;
import org.mixrate.math.Vectors;
import org.mixrate.result.Certificate;

/** Turns checked weights into certificates, and chooses a second pair of ρ and C(x) for short runs. */
final class Certificates {
    private static final double[] QUANTILES = {0.001, 0.1, 0.5, 0.9, 0.999};

    /** Pairs are compared by the steps that they need to come within this many interquartile ranges. */
    private static final double TOLERANCE = 0.01;

    /** A second pair is sought if the first promises this many times the steps that the best conceivable one would. */
    private static final double FAR_BEYOND = 2.5;

    /** It is given if it needs fewer steps and its constant is this many times smaller. Both are by judgement. */
    private static final double MUCH_SMALLER = 5;

    private final LineChain chain;
    private final ChainStructure structure;
    private final PiecewiseLaw law;

    Certificates(LineChain chain) {
        this.chain = chain;
        structure = chain.structure();
        law = structure.stationaryLaw().orElse(chain.survey().law());
    }

    /** {@code oneStep} is a check of a single step, and {@code relaxed} searches for a smaller constant. */
    Certificate of(WeightCheck best, Optional<WeightCheck> oneStep, Supplier<Optional<WeightCheck>> relaxed) {
        Certificate first = of(best);
        Optional<Certificate> single =
                oneStep.filter(check -> first.steps() > 1).map(this::of);
        List<Certificate> others = new ArrayList<>(single.stream().toList());
        double distance = law.quantile(QUANTILES[QUANTILES.length - 1]) - law.quantile(QUANTILES[0]);
        double promised = Math.min(burnin(first), single.map(this::burnin).orElse(Double.POSITIVE_INFINITY));
        if (promised > FAR_BEYOND * burnin(distance / 2, first.rate()))
            relaxed.get().map(this::of).ifPresent(others::add);
        Optional<Certificate> shortRun = others.stream()
                .filter(other -> other.rate() > first.rate() && burnin(other) < burnin(first))
                .filter(other -> MUCH_SMALLER * largestConstant(other) < largestConstant(first))
                .min(Comparator.comparingDouble(this::burnin));
        return first.with(first.rate(), shortRun, single);
    }

    private static double largestConstant(Certificate certificate) {
        return Vectors.largest(Vectors.of(certificate.quantiles(), Certificate.Row::constant));
    }

    private double burnin(Certificate certificate) {
        return burnin(largestConstant(certificate), certificate.rate());
    }

    private double burnin(double constant, double rate) {
        return Math.log(TOLERANCE * law.spread() / constant) / Math.log(rate);
    }

    private Certificate of(WeightCheck check) {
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
        ScanMaximum peak = check.peak();
        // Over many steps a maximum below the rate is not refined, so its ceiling says little about the quadrature.
        double error = check.majorant().steps() == 1 ? peak.ceiling() - peak.value() : peak.value() - peak.floor();
        return new Certificate(
                weight,
                rows,
                points.length,
                points[0],
                points[points.length - 1],
                error,
                check.rate(),
                check.majorant().steps(),
                Optional.empty(),
                Optional.empty());
    }
}
