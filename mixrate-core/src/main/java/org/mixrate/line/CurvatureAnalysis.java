package org.mixrate.line;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.weight.CheckedWeight;
import org.mixrate.math.Numbers;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.Supremum;

/** Ollivier's coarse Ricci curvature κ(x, y) = 1 − ∫|F_x − F_y| dz / |x − y|, where F_x is the CDF of a step from x. */
final class CurvatureAnalysis {
    private static final double TOLERANCE = Accuracy.FINE;

    /** Points nearer than this share of a step get a finer tolerance. The constants are chosen by judgement. */
    private static final double CLOSE = 0.1;

    /** Rounding allows no finer tolerance than this. */
    private static final double LEAST_TOLERANCE = 1e-15;

    private static final double[][] DEFAULT_QUANTILES = {
        {0.001, 0.01}, {0.01, 0.1}, {0.1, 0.4}, {0.4, 0.6}, {0.6, 0.9}, {0.9, 0.99}, {0.99, 0.999}, {0.001, 0.999}
    };

    private CurvatureAnalysis() {}

    /** If no pairs are asked for, it takes some of the target's quantiles, and adds the infimum over all pairs. */
    static Curvature of(LineChain chain, List<Curvature.Pair> asked) {
        List<Curvature.Pair> pairs = asked.isEmpty() ? betweenQuantiles(chain) : asked;
        for (Curvature.Pair pair : pairs) {
            if (chain.state(pair.x()) == chain.state(pair.y())) {
                throw new InputException("curvature needs two different points, and both are " + Numbers.text(pair.x())
                        + "; its limit as they meet is 1 minus the w of a profile");
            }
        }
        Curvature.Entry[] entries = new Curvature.Entry[pairs.size()];
        chain.steps().workers().forEach(entries.length, i -> {
            Curvature.Pair pair = pairs.get(i);
            entries[i] = new Curvature.Entry(pair.x(), pair.y(), kappa(chain, pair));
        });
        List<Reason> caveats = chain.caveats();
        for (Curvature.Entry entry : entries) {
            if (entry.kappa().isEmpty() && caveats.size() < 5)
                caveats.add(LineRateReason.PAIR_CURVATURE_NOT_CONVERGED.of(entry.x(), entry.y()));
        }
        Optional<Supremum> supW = asked.isEmpty() ? Optional.of(new UnweightedSuprema(chain).supW()) : Optional.empty();
        return new Curvature(List.of(entries), supW, Evidence.NUMERICAL, caveats);
    }

    private static List<Curvature.Pair> betweenQuantiles(LineChain chain) {
        Survey survey = chain.survey();
        PiecewiseLaw law = chain.target().orElse(survey.law());
        List<Curvature.Pair> pairs = new ArrayList<>();
        for (double[] probabilities : DEFAULT_QUANTILES) {
            double x = law.quantile(probabilities[0]);
            double y = law.quantile(probabilities[1]);
            if (survey.contains(x) && survey.contains(y) && x < y) pairs.add(new Curvature.Pair(x, y));
        }
        return pairs;
    }

    /** The two laws nearly cancel for close points, so each must be better by the ratio of step to distance. */
    private static Optional<Estimate> kappa(LineChain chain, Curvature.Pair pair) {
        double[] ends = {chain.state(pair.x()), chain.state(pair.y())};
        Arrays.sort(ends);
        OneStepLaw[] steps = chain.steps().kernel().at(ends, new Accuracy(TOLERANCE));
        double closeness =
                Math.min(ends[1] - ends[0], chain.isCircular() ? 2 * Math.PI - (ends[1] - ends[0]) : Double.MAX_VALUE)
                        / Math.max(steps[0].reach(), steps[1].reach());
        if (closeness < CLOSE)
            steps = chain.steps().kernel().at(ends, new Accuracy(Math.max(LEAST_TOLERANCE, TOLERANCE * closeness)));
        Variation difference =
                OneStepLaw.secant(steps[0], steps[1], ends[0], Weighting.NONE).variation(new Accuracy(TOLERANCE));
        double ratio = difference.total();
        boolean converged = difference.error() <= CheckedWeight.WORST_ERROR * Math.max(1, ratio);
        return converged && Double.isFinite(ratio)
                ? Optional.of(new Estimate(1 - ratio, difference.error()))
                : Optional.empty();
    }
}
