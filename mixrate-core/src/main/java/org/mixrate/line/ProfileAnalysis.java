package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.scan.Discontinuities;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.weight.CheckedWeight;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Profile;

/** The local contraction factor W(x), with and without the rejection probability, at given points. */
final class ProfileAnalysis {
    private static final Accuracy ACCURACY = new Accuracy(2e-9);

    private static final int DEFAULT_POINTS = 21;

    private ProfileAnalysis() {}

    /** If no points are asked for, it takes evenly spaced ones between the target's 0.1% and 99.9% quantiles. */
    static Profile of(LineChain chain, double[] asked) {
        Survey survey = chain.survey();
        double[] x = asked.length == 0 ? acrossTheMass(survey, chain.target().orElse(survey.law())) : asked;
        chain.progress.report("computing W at " + x.length + " points");
        double[] states = Vectors.map(x, chain::state);
        List<Profile.Point> points = chain.steps().read(states, ACCURACY, ProfileAnalysis::point);
        List<Reason> caveats = chain.caveats();
        if (survey.breaks().length > 0) readBreaks(chain, points, caveats);
        List<String> failed = points.stream()
                .filter(point -> point.figures().isEmpty() && !survey.isBreak(point.x()))
                .map(point -> chain.chain().describe(point.x(), Numbers.text(point.x())))
                .toList();
        if (failed.size() == 1) caveats.add(LineRateReason.W_NOT_CONVERGED.of(failed.get(0)));
        if (failed.size() > 1)
            caveats.add(LineRateReason.W_NOT_CONVERGED_AT_SEVERAL.of(failed.get(0), failed.size() - 1));
        for (int i = 0; i < x.length; i++)
            points.set(i, new Profile.Point(x[i], points.get(i).figures()));
        return new Profile(points, Evidence.NUMERICAL, caveats);
    }

    private static double[] acrossTheMass(Survey survey, PiecewiseLaw law) {
        double from = law.quantile(PiecewiseLaw.BULK_FROM);
        double to = law.quantile(PiecewiseLaw.BULK_TO);
        // Round numbers read better: the spacing is 1, 2 or 5 times a power of ten.
        double rough = (to - from) / (DEFAULT_POINTS - 1);
        int exponent = (int) Math.floor(Math.log10(rough));
        double leading = rough / Math.pow(10, exponent);
        int digit = leading < 1.5 ? 1 : leading < 3.2 ? 2 : 5;
        double spacing = digit * Math.pow(10, exponent);
        DoubleList x = new DoubleList();
        for (long k = (long) Math.ceil(from / spacing); k * spacing <= to; k++) {
            double point = Double.parseDouble(k * digit + "e" + exponent);
            if (survey.contains(point)) x.add(point);
        }
        if (x.size() < DEFAULT_POINTS / 3) {
            for (int k = 1; k < 10; k++) {
                double quantile = law.quantile(k / 10.0);
                if (survey.contains(quantile)) x.add(quantile);
            }
        }
        return x.toSortedSet();
    }

    private static Profile.Point point(OneStepLaw stepLaw) {
        Variation moves = stepLaw.variation(ACCURACY);
        double pointwise = moves.total();
        double w = stepLaw.rejection() + pointwise;
        boolean converged = moves.error() <= CheckedWeight.WORST_ERROR * Math.max(1, w) && Double.isFinite(w);
        return new Profile.Point(
                stepLaw.x(),
                converged
                        ? Optional.of(new Profile.Figures(w, pointwise, stepLaw.rejection(), moves.error()))
                        : Optional.empty());
    }

    /** At a break the derivatives belong to neither side. W exists there only if both sides agree and do not jump. */
    private static void readBreaks(LineChain chain, List<Profile.Point> points, List<Reason> caveats) {
        Discontinuities discontinuities = new Discontinuities(chain.survey(), chain.kinks(), chain.steps());
        for (double jump : discontinuities
                .jumps()
                .subList(0, Math.min(3, discontinuities.jumps().size()))) {
            caveats.add(LineRateReason.W_INFINITE_AT_JUMP.of(chain.chain().describe(jump, Numbers.text(jump, 12))));
        }
        for (int i = 0; i < points.size(); i++) {
            double x = points.get(i).x();
            if (!chain.survey().isBreak(x)) continue;
            Optional<Profile.Figures> limit = discontinuities.jumps().contains(x)
                    ? Optional.empty()
                    : commonLimit(chain, x, discontinuities.hair(x));
            points.set(i, new Profile.Point(x, limit));
            if (limit.isEmpty() && !discontinuities.jumps().contains(x)) {
                caveats.add(LineRateReason.W_HAS_NO_LIMIT.of(chain.chain().describe(x, Numbers.text(x))));
            }
        }
    }

    private static Optional<Profile.Figures> commonLimit(LineChain chain, double x, double offset) {
        double[] around = {x - 16 * offset, x - offset, x + offset, x + 16 * offset};
        List<Profile.Figures> sides = new ArrayList<>();
        for (Profile.Point side : chain.steps().read(around, ACCURACY, ProfileAnalysis::point)) {
            if (side.figures().isEmpty()) return Optional.empty();
            sides.add(side.figures().get());
        }
        Profile.Figures near = sides.get(2);
        Profile.Figures far = sides.get(3);
        double error = 0;
        for (Profile.Figures side : sides) {
            double apart =
                    Math.abs(side.wPointwise() - near.wPointwise()) + Math.abs(side.rejection() - near.rejection());
            error = Math.max(error, apart + side.error());
        }
        // Linear extrapolation to x from the distances 1 and 16.
        double pointwise = near.wPointwise() + (near.wPointwise() - far.wPointwise()) / 15;
        double rejection = near.rejection() + (near.rejection() - far.rejection()) / 15;
        return error <= CheckedWeight.WORST_ERROR
                ? Optional.of(new Profile.Figures(pointwise + rejection, pointwise, rejection, error))
                : Optional.empty();
    }
}
