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
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.result.Evidence;
import org.mixrate.result.Profile;

/** W(x), with and without the rejection atom, at given points. */
final class ProfileAnalysis {
    private static final Accuracy ACCURACY = new Accuracy(2e-9);
    /** A larger relative error than this is a computation that did not converge. */
    static final double WORST_ERROR = 1e-4;

    private static final int DEFAULT_POINTS = 21;

    private ProfileAnalysis() {}

    /** With no points, evenly spaced ones between the target's 0.1% and 99.9% quantiles. */
    static Profile of(LineChain chain, double[] asked) {
        Survey survey = chain.survey();
        double[] x = asked.length == 0
                ? acrossTheMass(survey, chain.ground().target().orElse(survey.law()))
                : asked;
        chain.progress().report("computing W at " + x.length + " points");
        double[] states = new double[x.length];
        for (int i = 0; i < x.length; i++) states[i] = chain.state(x[i]);
        List<Profile.Point> points = chain.steps().read(states, ACCURACY, ProfileAnalysis::point);
        List<String> notes = Wording.notesOn(chain);
        if (survey.breaks().length > 0) readBreaks(chain, points, notes);
        List<Double> failed = new ArrayList<>();
        for (Profile.Point point : points) {
            if (point.figures().isEmpty() && !survey.isBreak(point.x())) failed.add(point.x());
        }
        if (!failed.isEmpty()) {
            notes.add("W did not converge at " + chain.chain().describe(failed.get(0), Numbers.text(failed.get(0)))
                    + (failed.size() > 1 ? " and " + (failed.size() - 1) + " more" : "")
                    + ": rounding swamps the step there, or it has more detail than can be resolved.");
        }
        for (int i = 0; i < x.length; i++) {
            if (states[i] != x[i])
                points.set(i, new Profile.Point(x[i], points.get(i).figures()));
        }
        return new Profile(points, Evidence.NUMERICAL, notes);
    }

    private static double[] acrossTheMass(Survey survey, PiecewiseLaw law) {
        double from = law.quantile(0.001);
        double to = law.quantile(0.999);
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
        boolean converged = moves.error() <= WORST_ERROR * Math.max(1, w) && Double.isFinite(w);
        return new Profile.Point(
                stepLaw.x(),
                converged
                        ? Optional.of(new Profile.Figures(w, pointwise, stepLaw.rejection(), moves.error()))
                        : Optional.empty());
    }

    /** At a break the derivatives belong to neither side. W exists there only if both sides agree and do not jump. */
    private static void readBreaks(LineChain chain, List<Profile.Point> points, List<String> notes) {
        Discontinuities walls = new Discontinuities(chain.survey(), chain.steps());
        for (double jump : walls.jumps().subList(0, Math.min(3, walls.jumps().size()))) {
            notes.add("The step jumps at " + chain.chain().describe(jump, Numbers.text(jump, 12))
                    + ". W is infinite there, so its values elsewhere are no bound on the rate.");
        }
        for (int i = 0; i < points.size(); i++) {
            double x = points.get(i).x();
            if (!chain.survey().isBreak(x)) continue;
            Optional<Profile.Figures> limit =
                    walls.jumps().contains(x) ? Optional.empty() : commonLimit(chain, x, walls.hair(x));
            points.set(i, new Profile.Point(x, limit));
            if (limit.isEmpty() && !walls.jumps().contains(x)) {
                notes.add("W has no single limit at " + chain.chain().describe(x, Numbers.text(x))
                        + ", where the target is not smooth.");
            }
        }
    }

    private static Optional<Profile.Figures> commonLimit(LineChain chain, double x, double hair) {
        double[] around = {x - 16 * hair, x - hair, x + hair, x + 16 * hair};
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
        double pointwise = near.wPointwise() + (near.wPointwise() - far.wPointwise()) / 15;
        double rejection = near.rejection() + (near.rejection() - far.rejection()) / 15;
        return error <= WORST_ERROR
                ? Optional.of(new Profile.Figures(pointwise + rejection, pointwise, rejection, error))
                : Optional.empty();
    }
}
