package org.mixrate.coupling.nuts;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.OtherMode;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.Reason;

/**
 * What chains are judged against: the pilot run's draws, or, if those are in doubt, the median of the chains themselves.
 * Its means and standard deviations are those of the coordinates and then of the log density.
 */
final class ReferenceLaw {

    /** A mode matters if leaving it out moves a mean by about this many standard deviations. */
    private static final double MATTERS = 0.05;

    /** So does one with this share of the mass, in which a usual run should have several draws. */
    private static final double VISITED = 1e-3;

    /** The chains' own draws give at least so many reference draws, for the standard deviations of the outputs. */
    private static final int FEWEST_DRAWS = 128;

    /** About so many of them show where to search the density. */
    private static final int SEARCHED_DRAWS = 512;

    final Reference pilot;
    final double[] mean;
    final double[] sd;

    /** As {@code [coordinate][draw]}; early ones are the most nearly independent. */
    final double[][] draws;

    /** {@code chains} are complete, and there is at least one. */
    ReferenceLaw(Reference pilot, List<StanChain> chains) {
        this.pilot = pilot;
        int d = pilot.draws().x.length;
        mean = new double[d + 1];
        sd = new double[d + 1];
        if (isIndependent()) {
            draws = pilot.draws().pick(Math.min(pilot.draws().draws(), 8 * Replicates.MOST));
            System.arraycopy(pilot.moments().mean, 0, mean, 0, d);
            System.arraycopy(pilot.moments().sd, 0, sd, 0, d);
            mean[d] = Statistics.mean(pilot.draws().logDensity);
            sd[d] = Math.sqrt(Statistics.variance(pilot.draws().logDensity));
            return;
        }
        draws = lastDraws(chains);
        double[][] means =
                Matrices.transpose(chains.stream().map(ReferenceLaw::means).toArray(double[][]::new));
        Arrays.setAll(mean, k -> Statistics.quantile(means[k], 0.5));
        double[][] squares =
                Matrices.transpose(chains.stream().map(this::meanSquares).toArray(double[][]::new));
        Arrays.setAll(sd, k -> Math.max(Double.MIN_NORMAL, Math.sqrt(Statistics.quantile(squares[k], 0.5))));
    }

    /** Evenly spaced draws of complete chains of one length, in place of a pilot run that was not made for this cause. */
    static Reference ofChains(List<StanChain> chains, Reason cause) {
        int length = chains.get(0).draws.size();
        int looks = Math.min(length, Math.max(2, SEARCHED_DRAWS / chains.size()));
        Snapshots trace = new Snapshots(chains.get(0).tree.x().length, looks, chains.size());
        for (int i = 0; i < trace.draws(); i++) {
            int look = i / chains.size();
            StanChain.Draw draw = chains.get(i % chains.size()).draws.get((look + 1) * length / looks - 1);
            Lanes.setColumn(trace.x, i, draw.x());
            trace.logDensity[i] = draw.logDensity();
        }
        return Reference.of(trace, new TraceMoments(trace), Optional.of(cause), 0);
    }

    boolean isIndependent() {
        return pilot.doubt().isEmpty();
    }

    /** The draw i is from the chain after the i-th, so that no chain is coupled to its own future. */
    private static double[][] lastDraws(List<StanChain> chains) {
        int length = chains.get(0).draws.size();
        int rounds = Math.max(8, FEWEST_DRAWS / chains.size());
        double[][] points = new double[rounds * chains.size()][];
        Arrays.setAll(
                points,
                i -> chains.get((i + 1) % chains.size())
                        .draws
                        .get(length - 1 - i / chains.size() * length / (2 * rounds))
                        .x());
        return Matrices.transpose(points);
    }

    private static double[] means(StanChain chain) {
        int d = chain.tree.x().length;
        double[] means = new double[d + 1];
        for (StanChain.Draw draw : chain.draws) Lanes.plusScaled(d, means, 1.0 / chain.draws.size(), draw.x(), means);
        means[d] = chain.mean(StanChain.Draw::logDensity);
        return means;
    }

    private double[] meanSquares(StanChain chain) {
        double[] squares = new double[mean.length];
        for (StanChain.Draw draw : chain.draws) {
            for (int k = 0; k < squares.length; k++) {
                double gap = (k < draw.x().length ? draw.x()[k] : draw.logDensity()) - mean[k];
                squares[k] += gap * gap / chain.draws.size();
            }
        }
        return squares;
    }

    /** The largest error of a complete chain's means, in standard deviations. */
    double largestError(StanChain chain) {
        double[] means = means(chain);
        return IntStream.range(0, means.length)
                .mapToDouble(k -> means[k] == mean[k] ? 0 : Math.abs(means[k] - mean[k]) / sd[k])
                .max()
                .orElseThrow();
    }

    /** The root mean square over the coordinates of a − b, in standard deviations. */
    double distance(double[] a, double[] b) {
        double sum = 0;
        for (int k = 0; k < a.length; k++) sum += (a[k] - b[k]) / sd[k] * ((a[k] - b[k]) / sd[k]);
        return Math.sqrt(sum / a.length);
    }

    /** The heaviest other mode that matters and that a complete chain does not share its time with. */
    Optional<OtherMode> missedBy(StanChain chain) {
        return pilot.peaks().stream()
                .filter(mode -> mode.isWeighed() && matters(mode))
                .filter(mode -> mode.isMissedBy(points(chain)))
                .findFirst();
    }

    /** Whether a complete chain misses any mode that carries mass, however little that matters. */
    boolean hasModeMissedBy(StanChain chain) {
        return pilot.peaks().stream().anyMatch(mode -> mode.isMissedBy(points(chain)));
    }

    /** The pilot run's doubt, if that is a mode of unknown mass. No run can then be shown to give it its due. */
    Optional<Reason> unweighedMode() {
        return pilot.doubt().filter(any -> !pilot.peaks().stream().allMatch(OtherMode::isWeighed));
    }

    /** Whether it was on both sides of some mode's border. */
    boolean isCrossedBy(StanChain chain) {
        return pilot.peaks().stream()
                .mapToDouble(mode -> mode.shareOf(points(chain)))
                .anyMatch(share -> share > 0 && share < 1);
    }

    private static double[][] points(StanChain chain) {
        return Matrices.transpose(chain.states().toArray(new double[0][]));
    }

    private boolean matters(OtherMode mode) {
        double farthest = 1;
        for (int k = 0; k < mode.x().length; k++)
            farthest = Math.max(farthest, Math.abs(mode.x()[k] - mode.home()[k]) / pilot.moments().sd[k]);
        return mode.share() >= VISITED || mode.share() * farthest > MATTERS;
    }
}
