package org.mixrate.line;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.line.spectrum.GalerkinEquilibrium;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.DoubleList;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Inspection;

/** Describes the stationary law of an update, so that the user can see whether it targets what it should. */
final class StationaryInspection {
    /** A rise in the computed density of less than this share of a typical density may be an artefact of the spline. */
    private static final double PROMINENCE = 0.01;

    /** A mean is given only if the tails beyond the mesh move it by less than this many interquartile ranges. */
    private static final double MOST_LOST = 0.01;

    /** The least mass of a mode of a law with atoms. These three margins are chosen by judgement. */
    private static final double LEAST_MODE_MASS = 1e-3;

    private StationaryInspection() {}

    static Inspection of(LineChain chain, boolean randomised) {
        ChainStructure structure = chain.structure();
        List<Reason> caveats = chain.caveats();
        List<Inspection.Mode> modes = List.of();
        List<Inspection.Quantile> quantiles = List.of();
        OptionalDouble mean = OptionalDouble.empty();
        OptionalDouble sd = OptionalDouble.empty();
        if (structure.stationaryLaw().isEmpty()) {
            Optional<Reason> cause =
                    structure.divergence().or(structure::limitation).or(structure::heavyDraw);
            caveats.add(cause.map(LineChainReason.NO_LAW_TO_INSPECT_BECAUSE::of)
                    .orElse(LineChainReason.NO_LAW_TO_INSPECT.of()));
        } else {
            PiecewiseLaw law = structure.stationaryLaw().get();
            modes = modes(law, structure.pointMasses.exist(), chain.isCircular());
            quantiles = TargetInspection.quantiles(law);
            if (randomised) caveats.add(LineChainReason.ONE_QUASI_MONTE_CARLO_RULE.of());
            if (structure.pointMasses.exist()) caveats.add(LineChainReason.ATOMS_SMOOTHED.of());
            if (structure.truncation() < MOST_LOST * law.spread() && new MomentExistence(chain, law).stateHas(1)) {
                if (!chain.isCircular()) mean = OptionalDouble.of(TargetInspection.tidy(law.mean(), law));
                if (structure.hasVariance(law)) sd = OptionalDouble.of(TargetInspection.sd(law, chain.isCircular()));
                if (structure.truncation() > GalerkinEquilibrium.NEGLIGIBLE_TRUNCATION * law.spread())
                    caveats.add(LineChainReason.MEAN_OMITS_FAR_TAILS.of(structure.truncation()));
            }
        }
        Evidence evidence = randomised ? Evidence.ESTIMATED : Evidence.NUMERICAL;
        return new Inspection(
                chain.survey().pieces(),
                chain.updateBreaks(),
                modes,
                mean,
                sd,
                quantiles,
                List.of(),
                evidence,
                caveats);
    }

    /** Around an atom the computed density oscillates, in peaks that hold next to no mass. */
    private static List<Inspection.Mode> modes(PiecewiseLaw law, boolean atoms, boolean circular) {
        double[] peaks = peaks(law);
        List<Inspection.Mode> all = TargetInspection.modes(circular ? TargetInspection.withoutSeam(peaks) : peaks, law);
        if (!atoms) return all;
        double[] kept = all.stream()
                .filter(mode -> mode.mass() > LEAST_MODE_MASS)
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
