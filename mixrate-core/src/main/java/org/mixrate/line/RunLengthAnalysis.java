package org.mixrate.line;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.line.PoissonEquation.Solution;
import org.mixrate.reason.LineRunReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.RunLength;
import org.mixrate.result.RunLengths;

/**
 * The run length that estimates a mean or a quantile to a given precision. The autocorrelation time comes from
 * {@link PoissonEquation}, and is given only if two meshes agree and {@link MomentExistence} finds that it is finite.
 */
public final class RunLengthAnalysis {
    /** An observable is periodic if its values at ±π differ by less than this share, as a margin for rounding. */
    private static final double PERIODIC = 1e-9;

    private RunLengthAnalysis() {}

    public static RunLength of(LineChain chain, Observable observable, RunGoal goal) {
        Optional<Reason> obstacle = chain.structure().escape().or(chain.structure()::whyNoLaw);
        if (obstacle.isPresent()) return RunLength.none(obstacle.get(), Evidence.NUMERICAL, chain.caveats());
        RunLength length = goal.quantile().isPresent()
                ? QuantileRunLength.of(chain, observable, goal)
                : ofMean(chain, observable, goal);
        if (!chain.isCircular() || !jumpsAtPi(observable.function())) return length;
        return length.withCaveats(List.of(LineRunReason.OBSERVABLE_NOT_PERIODIC.of(observable.text())));
    }

    private static boolean jumpsAtPi(DoubleUnaryOperator f) {
        double low = f.applyAsDouble(-Math.PI);
        return Math.abs(f.applyAsDouble(Math.PI) - low) > PERIODIC * (Math.abs(low) + Math.abs(f.applyAsDouble(1)));
    }

    /** For a chain that is known to have a stationary law. */
    static RunLength ofMean(LineChain chain, Observable asked, RunGoal goal) {
        ChainStructure structure = chain.structure();
        Observable observable =
                structure.pointMasses.exist() ? ObservableMesh.withRoomAtBreaks(asked, chain.survey()) : asked;
        List<Reason> caveats = chain.caveats();
        if (chain.isBiased()) caveats.add(LineRunReason.MEAN_IS_OF_BIASED_LAW.of());
        List<Solution> solutions = PoissonEquation.solve(chain, observable);
        if (solutions.size() < 2)
            return RunLength.none(LineRunReason.POISSON_EQUATION_UNSOLVED.of(), Evidence.NUMERICAL, caveats);
        Solution fine = solutions.get(0);
        Solution coarse = solutions.get(1);

        MomentExistence moments =
                new MomentExistence(chain, structure.stationaryLaw().orElseThrow());
        DoubleUnaryOperator centred = x -> observable.function().applyAsDouble(x) - fine.mean();
        double sd = Math.sqrt(fine.variance());
        if (!(fine.agreesInVariance(coarse) && moments.hasVariance(centred, asked.landmarks(), sd))) {
            return RunLength.none(
                    LineRunReason.VARIANCE_INTEGRAL_UNSETTLED.of(observable.text()), Evidence.NUMERICAL, caveats);
        }
        Optional<Estimate> time =
                fine.timeCheckedBy(coarse).filter(found -> moments.excursionSumsHaveVariance(centred));
        OptionalDouble steps = OptionalDouble.empty();
        Reason cause = LineRunReason.POISSON_EQUATION_SOLVED.of();
        if (sd == 0) cause = LineRunReason.CONSTANT_ON_SUPPORT.of(observable.text());
        else if (time.isEmpty()) cause = LineRunReason.POISSON_SOLUTION_UNSETTLED.of();
        else {
            steps = OptionalDouble.of(
                    RunLengths.steps(fine.time() + time.get().error(), fine.ends(), goal.drawsFor(sd)));
            structure.obstacle().map(LineRunReason.RUN_LENGTH_WITHOUT_RATE::of).ifPresent(caveats::add);
        }
        return new RunLength(
                steps, time, cause, OptionalDouble.of(fine.mean()), OptionalDouble.of(sd), Evidence.NUMERICAL, caveats);
    }
}
