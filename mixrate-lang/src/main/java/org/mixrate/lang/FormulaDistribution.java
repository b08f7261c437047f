package org.mixrate.lang;

import java.util.Optional;
import org.mixrate.chain.Distribution;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.lang.run.FormulaCode;
import org.mixrate.lang.run.FormulaEvaluator;
import org.mixrate.lang.run.WideEvaluator;

/** A named distribution, with the code of its quantile as a function of the normal score. */
record FormulaDistribution(Target density, Optional<Target> circularDensity, FormulaCode quantileCode)
        implements Distribution {

    @Override
    public double atScore(double score) {
        Support support = density.support();
        return Math.max(support.lower(), Math.min(support.upper(), new WideEvaluator(quantileCode).at(score)));
    }

    @Override
    public Quantiles quantiles() {
        FormulaEvaluator evaluator = new FormulaEvaluator(quantileCode, Support.LINE);
        return (lanes, scores, x) -> evaluator.run(lanes, scores, new double[][] {x});
    }

    @Override
    public String toString() {
        return density.toString();
    }
}
