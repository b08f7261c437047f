package org.mixrate.line;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Landmarks;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.result.Evidence;
import org.mixrate.result.Inspection;

/** Shows the stationary law of a written update, by which the user can see whether it targets what it should. */
final class StationaryInspection {
    /** A rise of the computed density that is smaller than this share of its top may be a ripple. */
    private static final double PROMINENCE = 0.01;

    /** In quartile spreads, how far the tails beyond the mesh may move a mean that is given. */
    private static final double MOST_LOST = 0.01;

    /** A smaller move does not show in four digits. */
    private static final double LEAST_NOTED = 1e-3;

    private StationaryInspection() {}

    static Inspection of(LineChain chain, boolean randomised) {
        ChainStructure ground = chain.ground();
        Optional<PiecewiseLaw> law = ground.stationaryLaw();
        List<String> notes = Wording.notesOn(chain);
        if (law.isEmpty())
            notes.add("No stationary law was found"
                    + ground.divergence()
                            .or(ground::limitation)
                            .or(ground::heavyDraw)
                            .map(why -> ", because " + why)
                            .orElse("")
                    + ".");
        else if (randomised)
            notes.add(
                    "The update has more than two continuous draws, so these are rough estimates from one quasi-Monte Carlo rule.");
        if (law.isPresent() && ground.landings().exist()) {
            notes.add(
                    "The chain lands on single points. The computed law spreads each over a short interval, so its modes and quantiles are approximate.");
        }
        boolean hasMean = law.isPresent()
                && ground.truncation() < MOST_LOST * law.get().spread()
                && new MomentExistence(chain, law.get()).stateHas(1);
        boolean hasSd = hasMean && ground.hasVariance(law.get());
        if (hasMean && ground.truncation() > LEAST_NOTED * law.get().spread())
            notes.add("The tails beyond the computed law can move its mean by about "
                    + Numbers.text(ground.truncation(), 1) + ".");
        return new Inspection(
                chain.survey().pieces(),
                ((Chain.Written) chain.chain())
                        .update()
                        .landmarks()
                        .map(Landmarks::breaks)
                        .orElse(List.of()),
                law.map(known -> modes(known, ground.landings().exist(), chain.isCircular()))
                        .orElse(List.of()),
                law.stream()
                        .filter(known -> hasMean && !chain.isCircular())
                        .mapToDouble(known -> TargetInspection.tidy(known.mean(), known))
                        .findAny(),
                hasSd
                        ? OptionalDouble.of(
                                chain.isCircular()
                                        ? law.get().sdOnCircle(2 * Math.PI)
                                        : law.get().sd())
                        : OptionalDouble.empty(),
                law.map(TargetInspection::quantiles).orElse(List.of()),
                List.of(),
                randomised ? Evidence.ESTIMATED : Evidence.NUMERICAL,
                notes);
    }

    /** Around a point with mass of its own the computed density rings, in peaks that hold next to nothing. */
    private static List<Inspection.Mode> modes(PiecewiseLaw law, boolean rings, boolean circular) {
        double[] peaks = peaks(law);
        List<Inspection.Mode> all = TargetInspection.modes(circular ? TargetInspection.withoutSeam(peaks) : peaks, law);
        if (!rings) return all;
        double[] kept = all.stream()
                .filter(mode -> mode.mass() > 1e-3)
                .mapToDouble(Inspection.Mode::x)
                .toArray();
        return TargetInspection.modes(kept, law);
    }

    private static double[] peaks(PiecewiseLaw law) {
        DoubleList points = new DoubleList();
        for (PiecewiseLaw.Part part : law.parts()) {
            points.add(part.from).add(part.to);
            for (double u : ChebyshevSeries.of(part.mass).turningPoints())
                points.add(part.from + (part.to - part.from) / 2 * (1 + u));
        }
        double[] x = points.toSortedSet();
        double rise = PROMINENCE * Math.max(law.density(law.quantile(0.3)), law.density(law.quantile(0.7)));
        DoubleList modes = new DoubleList();
        double valley = Double.NEGATIVE_INFINITY;
        double best = Double.NaN;
        for (double point : x) {
            double density = law.density(point);
            if (Double.isNaN(best)) {
                valley = Math.min(valley, density);
                if (density > Math.max(valley, 0) + rise) best = point;
            } else if (density > law.density(best)) best = point;
            else if (density < law.density(best) - rise) {
                modes.add(best);
                best = Double.NaN;
                valley = density;
            }
        }
        if (!Double.isNaN(best)) modes.add(best);
        return modes.toArray();
    }
}
