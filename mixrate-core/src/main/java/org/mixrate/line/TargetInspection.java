package org.mixrate.line;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Inspection;

/** Describes a target, so that the user can see whether it was read as it was meant. */
public final class TargetInspection {
    /** Quadrature may move a point by this many interquartile ranges, by judgement. */
    private static final double QUADRATURE_ERROR = 1e-9;

    private static final double[] PROBABILITIES = {0.001, 0.025, 0.25, 0.5, 0.75, 0.975, 0.999};

    private TargetInspection() {}

    /** With no points, the log density is read at 0, or at the median if 0 is outside the support. */
    public static Inspection of(Survey survey, double[] asked) {
        PiecewiseLaw law = survey.law();
        double[] x = asked.length > 0 ? asked : new double[] {defaultPoint(survey)};
        double[] states = survey.states(x);
        double[] value = new double[x.length];
        double[] gradient = new double[x.length];
        survey.target().evaluator().evaluate(x.length, states, value, gradient, null);
        List<Inspection.Point> points = new ArrayList<>();
        for (int i = 0; i < x.length; i++) points.add(new Inspection.Point(x[i], value[i], gradient[i]));
        boolean circular = survey.target().support().circular();
        List<Double> breaks = DoubleList.boxed(survey.breaks());
        List<Reason> caveats = caveats(survey);
        if (!survey.knowsAllBreaks()) caveats.add(LineChainReason.BREAKS_NOT_ALL_LISTED.of());
        return new Inspection(
                survey.pieces(),
                breaks,
                modes(circular ? withoutSeam(survey.modes()) : survey.modes(), law),
                survey.hasMoment(1) && !circular ? OptionalDouble.of(tidy(law.mean(), law)) : OptionalDouble.empty(),
                survey.hasMoment(2) ? OptionalDouble.of(sd(law, circular)) : OptionalDouble.empty(),
                quantiles(law),
                points,
                Evidence.NUMERICAL,
                caveats);
    }

    /** A new list of the caveats that every result about this target starts with. */
    static List<Reason> caveats(Survey survey) {
        List<Reason> caveats = new ArrayList<>();
        Reason.Code code = survey.target().isUnconstrainedParameter()
                ? LineChainReason.BLACK_BOX_MODEL
                : LineChainReason.BLACK_BOX_TARGET;
        if (survey.isBlackBox()) caveats.add(code.of(LineChainReason.MASS_FOUND_BY_PROBING.of()));
        return caveats;
    }

    static double sd(PiecewiseLaw law, boolean circular) {
        return circular ? law.sdOnCircle(2 * Math.PI) : law.sd();
    }

    private static double defaultPoint(Survey survey) {
        if (survey.contains(0)) return 0;
        double median = survey.law().quantile(0.5);
        return survey.contains(median) ? median : survey.law().quantile(PiecewiseLaw.OFF_CENTRE);
    }

    /** Rounds to zero what lies within quadrature error of it, unless the law is concentrated beside zero. */
    static double tidy(double x, PiecewiseLaw law) {
        boolean straddles = law.quantile(0.25) < 0 && law.quantile(0.75) > 0;
        return straddles && Math.abs(x) < QUADRATURE_ERROR * law.spread() ? 0 : x;
    }

    static List<Inspection.Quantile> quantiles(PiecewiseLaw law) {
        List<Inspection.Quantile> quantiles = new ArrayList<>();
        for (double p : PROBABILITIES) quantiles.add(new Inspection.Quantile(p, tidy(law.quantile(p), law)));
        return quantiles;
    }

    /** On the circle a maximum at −π or π is one mode if it shows on both sides, and otherwise none. */
    static double[] withoutSeam(double[] modes) {
        if (modes.length < 2) return modes;
        boolean left = modes[0] == -Math.PI;
        boolean right = modes[modes.length - 1] == Math.PI;

        return Arrays.copyOfRange(modes, left ? 1 : 0, modes.length - (right && !left ? 1 : 0));
    }

    static List<Inspection.Mode> modes(double[] modes, PiecewiseLaw law) {
        List<Inspection.Mode> listed = new ArrayList<>();
        double before = 0;
        for (int i = 0; i < modes.length; i++) {
            double upTo = i + 1 == modes.length ? 1 : law.cumulative(law.valley(modes[i], modes[i + 1]));
            listed.add(new Inspection.Mode(tidy(modes[i], law), Math.max(0, upTo - before)));
            before = upTo;
        }
        return listed;
    }
}
