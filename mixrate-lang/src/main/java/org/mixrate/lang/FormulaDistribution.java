package org.mixrate.lang;

import java.util.Optional;
import org.mixrate.chain.Distribution;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.lang.run.Machine;
import org.mixrate.lang.run.Program;
import org.mixrate.lang.run.WideMachine;

/** A named distribution, whose quantile is a program in the score. */
final class FormulaDistribution implements Distribution {
    private final Target density;
    private final Optional<Target> circularDensity;
    private final Program quantile;

    FormulaDistribution(Target density, Optional<Target> circularDensity, Program quantile) {
        this.density = density;
        this.circularDensity = circularDensity;
        this.quantile = quantile;
    }

    @Override
    public Target density() {
        return density;
    }

    @Override
    public Optional<Target> circularDensity() {
        return circularDensity;
    }

    @Override
    public double atScore(double score) {
        Support support = density.support();
        return Math.max(support.lower(), Math.min(support.upper(), new WideMachine(quantile).at(score)));
    }

    @Override
    public Quantiles quantiles() {
        Machine machine = new Machine(quantile, Support.LINE);
        return (lanes, scores, x) -> machine.run(lanes, scores, new double[][] {x});
    }

    @Override
    public String toString() {
        return density.toString();
    }
}
