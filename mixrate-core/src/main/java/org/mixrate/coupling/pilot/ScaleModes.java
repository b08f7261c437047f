package org.mixrate.coupling.pilot;

import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;

/**
 * Compares some draws with the {@link ScaleProfile}s, to find mass that they miss. Under an inverse gamma prior, the variance of
 * a hierarchy can have one mode at the prior's scale and one at the data's.
 */
final class ScaleModes {
    private static final int MOST_SCALES = 8;

    /** A profile's slope is compared with the density's at so many draws. */
    private static final int DRAWS = 256;

    private final PooledModel density;
    private final double[] centre;
    private final double[] spreads;
    private final Map<LogScale, Neck> necks = new LinkedHashMap<>();
    private final List<ScaleProfile> profiles;

    ScaleModes(PooledModel density, double[] centre, double[] spreads, Budget budget) {
        this.density = density;
        this.centre = centre;
        this.spreads = spreads;
        BitSet effects = new BitSet();
        // A scale that is another's effect, as a group's variance can be, must be free to narrow with the rest.
        List<LogScale> scales = LogScale.inDensity(density, centre, spreads, MOST_SCALES, scale -> {
            if (effects.get(scale.coordinate())) return false;
            new EffectSearch(density, List.of(scale), centre).array().forEach(effects::set);
            return true;
        });
        for (LogScale scale : scales) necks.put(scale, Neck.of(density, List.of(scale), scales, centre, spreads));
        profiles = ScaleProfile.of(density, necks, centre, spreads, budget);
    }

    ScaleModes(PooledModel density, Reference known, Budget budget) {
        this(density, known.spheres().centre(), known.moments().sd, budget);
    }

    /** The reference, in doubt if a plateau is improper or if its draws miss mass that holds none of its known peaks. */
    Reference checked(Reference known) {
        Optional<HeavyTail> improper = Stream.concat(
                        profiles.stream()
                                .filter(profile -> !Double.isFinite(profile.plateau()))
                                .map(profile -> profile.scale),
                        necks.values().stream().filter(Neck::isImproper).map(neck -> neck.scales.get(0)))
                .findFirst()
                .map(scale -> new HeavyTail(density.model().labels().get(scale.coordinate()), 0, false));
        if (improper.isPresent())
            return known.withTail(improper).withDoubt(improper.get().reason());
        for (ScaleProfile profile : profiles) {
            List<OtherMode> missed = missed(profile, known.draws()).stream()
                    .filter(mode -> known.peaks().stream().allMatch(peak -> mode.shareOf(Lanes.single(peak.x())) == 0))
                    .toList();
            if (missed.isEmpty()) continue;
            String place = new Location(
                            density.states(), known.moments(), missed.get(0).x())
                    .along(profile.scale.coordinate());
            return known.withPeaks(missed)
                    .withDoubt(PilotReason.SCALE_MASS_NOT_REACHED.of(
                            place, 100 * missed.get(0).share()));
        }
        return known;
    }

    /** Where the chains should go on from, if they miss most of the mass and that has a peak. */
    Optional<double[]> heaviestMissed(Snapshots draws) {
        for (ScaleProfile profile : profiles) {
            int last = profile.points.size() - 1;
            int top = profile.highest(0, last + 1);
            if (top == 0 || top == last || (top > 1 && profile.isSteadyAt(top))) continue;
            double[] summit = profile.points.get(top).x();
            for (OtherMode mode : missed(profile, draws)) {
                // A plateau may hold more than any peak, but no chain can cover it.
                if (mode.share() > 0.5 && mode.shareOf(Lanes.single(summit)) > 0) return Optional.of(mode.x());
            }
        }
        return Optional.empty();
    }

    /** The neck of each variable that no profile vouches for: it has several scales, which may have to move together, or none is complete. */
    List<Neck> untraced(Snapshots draws) {
        List<String> names = density.model().coordinates();
        return necks.values().stream()
                .filter(Neck::opens)
                .map(neck -> neck.scales.get(0))
                .collect(Collectors.groupingBy(
                        scale -> GeneratedQuantities.variable(names.get(scale.coordinate())),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .filter(own -> own.size() > 1
                        || profiles.stream()
                                .noneMatch(profile -> profile.scale.runsWith(own.get(0))
                                        && profile.isComplete()
                                        && isBorneOut(profile, draws)))
                .map(own -> Neck.of(density, own, List.copyOf(necks.keySet()), centre, spreads))
                .toList();
    }

    private boolean isBorneOut(ScaleProfile profile, Snapshots draws) {
        return profile.isBorneOutBy(density.at(draws.pick(Math.min(DRAWS, draws.draws()))));
    }

    /** The heaviest first. */
    private List<OtherMode> missed(ScaleProfile profile, Snapshots draws) {
        return ScaleStretch.of(profile, draws).stream()
                .filter(ScaleStretch::counts)
                .map(stretch -> stretch.asMode(draws))
                .filter(mode -> mode.isMissedBy(draws.x) && isBorneOut(profile, draws))
                .sorted(Comparator.comparingDouble(mode -> -mode.share()))
                .toList();
    }

    /** Whether a point lies beyond the draws, where a scale's marginal has no peak. Its mass is then counted with that tail. */
    boolean isInTail(double[] x, Snapshots draws) {
        return profiles.stream()
                .flatMap(profile -> ScaleStretch.of(profile, draws).stream())
                .anyMatch(stretch -> !stretch.basin() && stretch.holds(x) && stretch.isReadable());
    }

    /**
     * The log masses of some modes, where a scale parts them. Laplace's method at a joint peak can be wrong a thousandfold, since
     * the width of the effects changes with their scale. So it only divides the mass of one basin among its modes.
     */
    double[] reweighed(List<double[]> places, double[] logMasses, Snapshots draws) {
        for (ScaleProfile profile : profiles) {
            List<ScaleStretch> stretches = ScaleStretch.of(profile, draws).stream()
                    .filter(ScaleStretch::basin)
                    .toList();
            List<Optional<ScaleStretch>> homes = places.stream()
                    .map(x -> stretches.stream().filter(one -> one.holds(x)).findFirst())
                    .toList();
            if (homes.stream().distinct().count() < 2
                    || !homes.stream().flatMap(Optional::stream).allMatch(ScaleStretch::isReadable)
                    || !isBorneOut(profile, draws)
                    || places.stream().anyMatch(profile::misses)) continue;
            double rest =
                    1 - stretches.stream().mapToDouble(ScaleStretch::share).sum();
            return Vectors.of(logMasses.length, i -> {
                double rivals = IntStream.range(0, logMasses.length)
                        .filter(j -> homes.get(j).equals(homes.get(i)))
                        .mapToDouble(j -> Math.exp(logMasses[j] - logMasses[i]))
                        .sum();
                return Math.log(Math.max(
                        Double.MIN_NORMAL, homes.get(i).map(ScaleStretch::share).orElse(rest) / rivals));
            });
        }
        return logMasses;
    }
}
