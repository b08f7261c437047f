package org.mixrate.line.weight;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.update.StepTails;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;
import org.mixrate.result.Weight;

/**
 * A weight g that passed its check, scaled so that g ≥ 1. It gives the constant C(x) = ∫ d_g(x, y) π(dy) of the bound
 * C(x) ρⁿ, where d_g is the distance with length element g. The thresholds are margins chosen by judgement.
 */
public final class CheckedWeight implements Weight {
    private static final double TOLERANCE = 1e-9;

    /** A value of W or of a curvature with a larger error than this did not converge, and is not given. */
    public static final double WORST_ERROR = 1e-4;

    /** Two approximations of the stationary law must give constants within this factor of each other. */
    private static final double AGREEMENT = 1.01;

    /** The outermost cells of a law may hold this share of the integral of g, or else its tails decide it. */
    private static final double MOST_AT_ENDS = 1e-3;

    /** The tolerance for values of W_g, far enough below {@link #WORST_ERROR} for many panels to add up. */
    private static final double PROFILE_TOLERANCE = 1e-8;

    private final WeightCheck check;
    private final LogWeight weight;
    private final double rate;
    private final List<PiecewiseLaw> stationary;
    private final Survey survey;
    private final OneStepLaws steps;
    private final Optional<StepTails> tails;

    /** {@code stationary} holds the stationary law, or two approximations of it, or nothing if it is not known. */
    public CheckedWeight(
            WeightCheck check,
            List<PiecewiseLaw> stationary,
            Survey survey,
            OneStepLaws steps,
            Optional<StepTails> tails) {
        this.check = check;
        weight = check.envelope();
        rate = check.rate();
        this.stationary = stationary;
        this.survey = survey;
        this.steps = steps;
        this.tails = tails;
    }

    @Override
    public double logAt(double x) {
        return weight.logAt(survey.state(x)) - weight.floor;
    }

    @Override
    public double[] contraction(double... x) {
        LogWeight checked = check.weight();
        List<Double> read = check.majorant()
                .under(checked, PROFILE_TOLERANCE, 1)
                .read(survey.states(x), row -> {
                    WeightIntegral moves = WeightIntegral.of(row, checked, PROFILE_TOLERANCE);
                    return moves.error < WORST_ERROR ? row.stepLaw().rejection() + moves.total : Double.NaN;
                });
        return DoubleList.unboxed(read);
    }

    @Override
    public double logConstant(double point) {
        double x = survey.state(point);
        double logWeight = logAt(x);
        double largest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (PiecewiseLaw law : stationary) {
            double distance = distanceTo(law, x);
            largest = Math.max(largest, distance);
            least = Math.min(least, distance);
        }
        boolean agreed = least < Double.POSITIVE_INFINITY && largest < AGREEMENT * least;
        return logWeight + Math.log(agreed ? 2 * largest - least : jumpBound(x));
    }

    /** The log of the constant for a start drawn from a law; +∞ if g outgrows its tails. */
    public double logConstant(PiecewiseLaw start) {
        double median =
                survey.state(start.quantile(survey.contains(start.quantile(0.5)) ? 0.5 : PiecewiseLaw.OFF_CENTRE));
        // By the triangle inequality, through the start's median.
        double logToMedian = logAt(median) + Math.log(distanceTo(start, median));
        double logFromMedian = logConstant(median);
        return Math.max(logToMedian, logFromMedian) + Math.log1p(Math.exp(-Math.abs(logToMedian - logFromMedian)));
    }

    /** C(x) / g(x); +∞ if g grows so fast that the law's known range does not decide it. */
    private double distanceTo(PiecewiseLaw law, double x) {
        double tolerance = TOLERANCE * law.spread();
        Variation masses = OneStepLaw.towards(law, x, survey.target().support().circular())
                .variation(new Accuracy(tolerance, weight));
        WeightIntegral whole = new WeightIntegral(x, masses, weight, tolerance);
        List<MeasurePiece> outerCells = new ArrayList<>();
        for (PiecewiseLaw.Part part :
                List.of(law.parts().get(0), law.parts().get(law.parts().size() - 1))) {
            double mass = Panel.integral(part.mass, 0);
            double width = part.to - part.from;
            boolean atWall = part.from == survey.hull().lower()
                    || part.to == survey.hull().upper();
            if (!atWall) outerCells.add(MeasurePiece.flat(part.from - x, part.to - x, Math.abs(mass) * width));
        }
        double outer = new WeightIntegral(x, new Variation(outerCells, 0), weight, tolerance).total;
        return outer < MOST_AT_ENDS * whole.total ? whole.total + whole.error + 10 * outer : Double.POSITIVE_INFINITY;
    }

    /** Ollivier's bound, which needs no stationary law: the mean length of one step, over 1 − ρ. */
    private double jumpBound(double x) {
        OneStepLaw step = steps.stepLaw(x, new Accuracy(TOLERANCE, weight));
        WeightIntegral length = WeightIntegral.of(step.jump(), weight, TOLERANCE * step.reach());
        // The length of a step in the weight's metric is at most its plain length times the largest weight on its way.
        DoubleUnaryOperator logLength =
                y -> Math.log(Math.abs(y - x)) + weight.logPeak(Math.min(x, y), Math.max(x, y)) - weight.logAt(x);
        double rarest = tails.isPresent() ? tails.get().beyond(step).meanOfExp(logLength) : 0;
        return (length.total + length.error + 2 * rarest) / (1 - rate);
    }
}
