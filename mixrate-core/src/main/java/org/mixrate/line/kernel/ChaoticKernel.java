package org.mixrate.line.kernel;

import java.util.Arrays;
import org.mixrate.line.survey.Survey;

/**
 * Replaces the kernel of a sampler whose proposal is so far from monotone in its noise that quadrature cannot resolve
 * it. Every law then fails at once, which saves a long attempt at each point.
 */
public final class ChaoticKernel implements LineKernel {
    /** A smooth kernel reaches this accuracy with cells to spare. It is chosen by judgement. */
    private static final Accuracy SCREENING = new Accuracy(1e-7);

    /** The kernel counts as chaotic if quadrature runs out of cells at two or more of these quantiles. */
    private static final double[] QUANTILES = {0.01, 0.2, 0.45, 0.7, 0.98};

    private ChaoticKernel() {}

    /** The kernel itself, unless its steps from typical points show that it is chaotic. */
    public static LineKernel screen(LineKernel kernel, Survey survey) {
        double[] x = Arrays.stream(QUANTILES)
                .map(survey.law()::quantile)
                .filter(survey::contains)
                .toArray();
        // A finite error this large is left when the quadrature has spent all its cells.
        long exhausted = Arrays.stream(kernel.at(x, SCREENING))
                .filter(stepLaw -> stepLaw.massError() > Accuracy.UNRESOLVED && Double.isFinite(stepLaw.massError()))
                .count();
        return exhausted > 1 ? new ChaoticKernel() : kernel;
    }

    @Override
    public OneStepLaw[] at(double[] x, Accuracy accuracy) {
        OneStepLaw[] stepLaws = new OneStepLaw[x.length];
        for (int i = 0; i < x.length; i++) {
            StartingPoint origin = new StartingPoint(x[i], 0, 0, 0, 0);
            origin.fail();
            stepLaws[i] = origin.stepLaw();
        }
        return stepLaws;
    }
}
