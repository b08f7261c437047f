package org.mixrate.line.kernel;

import static org.mixrate.math.Panel.LAST;
import static org.mixrate.math.Panel.WIDTH;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.Panel;
import org.mixrate.math.Roots;

/** The signed measure k dz on one interval, as {@link Panel}s over a coordinate u. */
@SuppressWarnings("ArrayRecordComponent")
public record SignedMeasure(double[] shift, double[] stretch, double[] signed) {
    /** A change of sign below this share of the variation is ignored. These margins are chosen by judgement. */
    private static final double NOISE = 1e-9;

    /** Where the stretch is smaller, as at a fold, k is too uncertain to bracket its median. */
    private static final double LEAST_STRETCH = 1e-6;

    /** The median of k is found to this accuracy. */
    private static final double SAME_LEVEL = 1e-11;

    public static SignedMeasure flat(double from, double to, double height) {
        return new SignedMeasure(
                Panel.positions(from, to), Panel.constant((to - from) / 2), Panel.constant(height * (to - from) / 2));
    }

    public double from() {
        return shift[0];
    }

    public double to() {
        return shift[LAST];
    }

    /** New measures for the parts between ascending shifts that lie inside the interval. */
    public List<SignedMeasure> cutAt(double[] cuts) {
        if (cuts.length == 0) return List.of(new SignedMeasure(shift, stretch, signed.clone()));
        List<SignedMeasure> parts = new ArrayList<>();
        boolean even = stretch[1] == stretch[Panel.NODES] && stretch[1] == stretch[Panel.NODES / 2];
        ChebyshevSeries shifts = ChebyshevSeries.of(shift);
        ChebyshevSeries stretches = ChebyshevSeries.of(stretch);
        ChebyshevSeries densities = ChebyshevSeries.of(signed);
        double start = -1;
        for (int i = 0; i <= cuts.length; i++) {
            double from = i == 0 ? from() : cuts[i - 1];
            double to = i == cuts.length ? to() : cuts[i];
            double end =
                    i == cuts.length ? 1 : even ? 2 * (to - from()) / (to() - from()) - 1 : shifts.solve(to, start, 1);
            double half = (end - start) / 2;
            double[] own = even ? Panel.positions(from, to) : shifts.on(start, end, 1);
            own[0] = from;
            own[LAST] = to;
            parts.add(new SignedMeasure(
                    own,
                    even ? Panel.constant(half * stretch[1]) : stretches.on(start, end, half),
                    densities.on(start, end, half)));
            start = end;
        }
        return parts;
    }

    /** (k − level) dz. */
    public SignedMeasure less(double level) {
        double[] lessened = new double[WIDTH];
        for (int j = 0; j <= LAST; j++) lessened[j] = signed[j] - level * stretch[j];
        return new SignedMeasure(shift, stretch, lessened);
    }

    private double[] roots(double noise) {
        return Roots.of(signed, 0, 0, noise + NOISE * Panel.absoluteIntegral(signed, 0));
    }

    /**
     * Splits the measure where its sign changes by more than {@code noise}, and adds the absolute value of each part to
     * the list for its sign. This overwrites the measure.
     */
    public void addBySign(List<MeasurePiece> positive, List<MeasurePiece> negative, double noise) {
        double[] roots = roots(noise);
        if (roots.length == 0) {
            (signed[Panel.NODES / 2] < 0 ? negative : positive).add(new MeasurePiece(shift, absolute(signed)));
            return;
        }
        ChebyshevSeries shifts = ChebyshevSeries.of(shift);
        ChebyshevSeries densities = ChebyshevSeries.of(signed);
        for (int i = 0; i <= roots.length; i++) {
            double from = i == 0 ? -1 : roots[i - 1];
            double to = i == roots.length ? 1 : roots[i];
            double[] part = densities.on(from, to, (to - from) / 2);
            (part[Panel.NODES / 2] < 0 ? negative : positive)
                    .add(new MeasurePiece(shifts.on(from, to, 1), absolute(part)));
        }
    }

    private static double[] absolute(double[] values) {
        for (int j = 0; j <= LAST; j++) values[j] = Math.abs(values[j]);
        return values;
    }

    /** The level c that makes ∫ g |k − c| dz least: where g weighs as much above it as below. */
    static double median(List<SignedMeasure> measures, double x, Weighting weighting) {
        ChebyshevSeries[] weightUpTo = new ChebyshevSeries[measures.size()];
        double lo = Double.POSITIVE_INFINITY;
        double hi = Double.NEGATIVE_INFINITY;
        double peak = weighting.logPeak(-Math.PI, Math.PI);
        for (int i = 0; i < weightUpTo.length; i++) {
            SignedMeasure measure = measures.get(i);
            double[] weight = new double[WIDTH];
            for (int j = 1; j < LAST; j++) {
                weight[j] = measure.stretch[j] * Math.exp(weighting.logAt(x + measure.shift[j]) - peak);
                double k = measure.signed[j] / measure.stretch[j];
                if (Double.isFinite(k) && measure.stretch[j] > LEAST_STRETCH) {
                    lo = Math.min(lo, k);
                    hi = Math.max(hi, k);
                }
            }
            weightUpTo[i] = Panel.antiderivative(weight);
        }
        for (int halving = 0; halving < 64 && hi - lo > SAME_LEVEL; halving++) {
            double level = lo / 2 + hi / 2;
            double balance = 0;
            for (int i = 0; i < weightUpTo.length; i++)
                balance += measures.get(i).less(level).balance(weightUpTo[i]);
            if (balance > 0) lo = level;
            else hi = level;
        }
        // Beyond the step's reach k is constant. If that is the median it must cancel exactly, since g may be vast
        // there.
        for (SignedMeasure measure : measures) {
            double k = measure.signed[1] / measure.stretch[1];
            if (measure.signed[1] == measure.signed[LAST] && k > lo - SAME_LEVEL && k < hi + SAME_LEVEL) return k;
        }
        return lo / 2 + hi / 2;
    }

    /** The weight of the part where the measure is positive, less that of the rest. */
    private double balance(ChebyshevSeries weightUpTo) {
        double[] roots = roots(0);
        if (roots.length == 0) return Math.signum(Panel.integral(signed, 0)) * weightUpTo.at(1);
        ChebyshevSeries densities = ChebyshevSeries.of(signed);
        double balance = 0;
        for (int i = 0; i <= roots.length; i++) {
            double from = i == 0 ? -1 : roots[i - 1];
            double to = i == roots.length ? 1 : roots[i];
            balance += Math.signum(densities.at((from + to) / 2)) * (weightUpTo.at(to) - weightUpTo.at(from));
        }
        return balance;
    }
}
