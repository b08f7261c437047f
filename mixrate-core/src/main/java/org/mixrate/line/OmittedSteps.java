package org.mixrate.line;

import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.update.StepTails;

/** What the steps of an update that are too rare for quadrature add to W_g, as under a heavy-tailed multiplier. */
final class OmittedSteps {
    /** The states that are tried, in interquartile ranges from the median. */
    private static final double[] PLACES = {-100, -2, -0.3, 0.3, 2, 100};

    /** The simulated figure is doubled, as a margin for its sampling error. */
    private static final double SAFETY = 2;

    private static final double TOLERANCE = 1e-9;

    private OmittedSteps() {}

    /** The most that they add, over states in the bulk and in the tails. */
    static double shareOfW(LineChain chain, Weighting weighting) {
        if (chain.tails().isEmpty()) return 0;
        StepTails tails = chain.tails().get();
        PiecewiseLaw law = chain.survey().law();
        double most = 0;
        for (double place : PLACES) {
            double x = law.quantile(0.5) + place * law.spread();
            double neighbour = x + 0.01 * place * law.spread();
            if (!chain.survey().contains(x) || !chain.survey().contains(neighbour)) continue;
            OneStepLaw stepLaw = chain.steps().stepLaw(x, new Accuracy(TOLERANCE, weighting));
            if (stepLaw.isResolved()) most = Math.max(most, tails.omittedFromW(stepLaw, neighbour, weighting));
        }
        return SAFETY * most;
    }
}
