package org.mixrate.lang;

import java.util.Optional;
import org.mixrate.chain.Distribution;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.lang.run.Machine;
import org.mixrate.lang.run.RegisterCode;
import org.mixrate.lang.run.WideMachine;

/** A named distribution, with the code of its quantile as a function of the normal score. */
record FormulaDistribution(Target density, Optional<Target> circularDensity, RegisterCode quantileCode)
        implements Distribution {

    @Override
    public double atScore(double score) {
        Support support = density.support();
        return Math.max(support.lower(), Math.min(support.upper(), new WideMachine(quantileCode).at(score)));
    }

    @Override
    public Quantiles quantiles() {
        Machine machine = new Machine(quantileCode, Support.LINE);
        return (lanes, scores, x) -> machine.run(lanes, scores, new double[][] {x});
    }

    @Override
    public String toString() {
        return density.toString();
    }
}
