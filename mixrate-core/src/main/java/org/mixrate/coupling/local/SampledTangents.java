package org.mixrate.coupling.local;

import java.util.Arrays;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.sampler.Metropolis;
import org.mixrate.sampler.Proposal;

/** Differences of a sampler's own proposal at fixed noise, so that no sampler needs code for its derivatives. */
final class SampledTangents extends Tangents {
    /** In whitened coordinates: small enough for a funnel's neck, large enough to keep six digits. */
    private static final double NUDGE = 1e-6;

    /** Rounding in log π goes into the slope of the chance. A nudge of so many times that rounding keeps four digits. */
    private static final double ROUNDINGS_IN_A_NUDGE = 1e4;

    /** No rounding makes the nudge wider than this, at which a forward difference keeps three digits. */
    private static final double WIDEST_NUDGE = 1e-3;

    /** A move with a lower log ratio counts as refused, before its square underflows. */
    private static final double HOPELESS = -100;

    private static final int ERROR_POINTS = 6;

    private static final int HALVINGS = 36;

    /** A change in the chance that survives all the halvings, and is larger than this, is a jump. */
    private static final double JUMP = 1e-3;

    private final SpaceKernel kernel;
    private final PooledModel.View model;
    private final Proposal proposal;
    private final boolean biased;
    private final double leastNudge;
    private final boolean noisy;
    private final double[] z;
    private final States here;
    private final States beside;
    private final States there;
    private final double[][] landing;
    private final double[][] noise;
    private final double[] logTilt;
    private final double[] otherTilt;
    private final double[] otherChance;

    SampledTangents(SpaceKernel kernel, double[] x, int lanes) {
        super(x, lanes);
        int d = x.length;
        this.kernel = kernel;
        model = kernel.target().orElseThrow().view(kernel.whitening(), lanes);
        proposal = kernel.proposal(model, lanes).orElseThrow();
        biased = kernel.traits().biased();
        z = kernel.whitening().whitened(x);
        here = new States(d, lanes);
        beside = new States(d, lanes);
        there = new States(d, lanes);
        landing = new double[d][lanes];
        noise = new double[d][lanes];
        logTilt = new double[lanes];
        otherTilt = new double[lanes];
        otherChance = new double[lanes];
        stand(here, z);
        double size = Double.isFinite(here.logDensity[0]) ? Math.max(1, Math.abs(here.logDensity[0])) : 1;
        // A step with no Metropolis test never reads log π.
        double cancellation = biased
                ? errorInGradient()
                : Math.max(kernel.target().orElseThrow().model().rounding() * size, errorInLogDensity());
        double rounding = Math.max(cancellation, biased ? 0 : Math.ulp(size));
        leastNudge = Math.min(WIDEST_NUDGE, ROUNDINGS_IN_A_NUDGE * rounding);
        noisy = cancellation > JUMP * WIDEST_NUDGE;
    }

    /**
     * The most by which log π strays from the integral of its gradient, between points that are too close for the trapezoid
     * rule to err. They lie to one side of z, where a kink is likeliest. Cancellation inside a model shows in no other way.
     */
    private double errorInLogDensity() {
        double[] direction = slanted();
        double most = 0;
        double height = Double.NaN;
        double slope = Double.NaN;
        for (int j = 1; j <= ERROR_POINTS; j++) {
            stand(beside, Vectors.plus(z, j * NUDGE, direction));
            double next = Matrices.dot(Lanes.column(beside.gradient, 0), direction);
            double stray = Math.abs(beside.logDensity[0] - height - NUDGE * (slope + next) / 2);
            if (stray > most) most = stray;
            height = beside.logDensity[0];
            slope = next;
        }
        return Double.isFinite(most) ? most : 0;
    }

    /** The largest second difference of the gradient over the same points, which is rounding unless a kink lies among them. */
    private double errorInGradient() {
        double[] direction = slanted();
        double[][] slopes = new double[ERROR_POINTS][];
        double most = 0;
        for (int j = 0; j < ERROR_POINTS; j++) {
            stand(beside, Vectors.plus(z, (j + 1) * NUDGE, direction));
            slopes[j] = Lanes.column(beside.gradient, 0);
            for (int k = 0; j >= 2 && k < z.length; k++) {
                double stray = Math.abs(slopes[j][k] - 2 * slopes[j - 1][k] + slopes[j - 2][k]);
                if (stray > most) most = stray;
            }
        }
        return Double.isFinite(most) ? most : 0;
    }

    private double[] slanted() {
        return Matrices.unit(Vectors.of(z.length, k -> Math.cos(k + 1.0)));
    }

    private void stand(States states, double[] point) {
        fill(states.x, point);
        model.evaluate(1, states.x, states.logDensity, states.gradient);
        Arrays.fill(states.logDensity, states.logDensity[0]);
        fill(states.gradient, Lanes.column(states.gradient, 0));
    }

    private void propose(States from, double[][] draws, double[] chances) {
        proposal.propose(lanes, from, draws, there, chances);
        for (int i = 0; i < lanes; i++)
            chances[i] = biased ? 1 : chances[i] < HOPELESS ? 0 : Metropolis.chance(chances[i]);
    }

    private void tilt(States from, double[] tilts) {
        Arrays.fill(tilts, 0);
        proposal.addLogTilt(lanes, from, noise, tilts);
    }

    @Override
    void draw() {
        proposal.draw(lanes, here, streams, noise);
        propose(here, noise, chance);
        tilt(here, logTilt);
        Lanes.copy(there.x, 0, landing, 0, lanes);
        colourChange(here.x, 1, move);
    }

    @Override
    void along(double[] direction) {
        double[] point = kernel.whitening().whitened(direction);
        double nudge = Math.max(leastNudge, NUDGE * Math.max(1, 1e-3 * Matrices.norm(z))) / Matrices.norm(point);
        Lanes.plusScaled(z.length, z, nudge, point, point);
        stand(beside, point);
        propose(beside, noise, otherChance);
        tilt(beside, otherTilt);
        for (int i = 0; i < lanes; i++) {
            slope[i] =
                    chance[i] == 0 ? 0 : (otherChance[i] - chance[i] + chance[i] * (otherTilt[i] - logTilt[i])) / nudge;
        }
        colourChange(landing, 1 / nudge, stretch);
    }

    /** The last landing less another, scaled, in the model's coordinates. */
    private void colourChange(double[][] other, double factor, double[][] change) {
        for (int k = 0; k < z.length; k++) {
            Lanes.difference(lanes, there.x[k], other[k], there.x[k]);
            Lanes.scaled(lanes, factor, there.x[k], there.x[k]);
        }
        kernel.whitening().colour(lanes, there.x, change);
        for (int i = 0; i < lanes; i++) {
            if (chance[i] == 0) for (double[] row : change) row[i] = 0;
        }
    }

    /** Halves the segment between two draws again and again, toward the larger change in the chance. */
    @Override
    boolean jumps() {
        // Errors that no nudge outgrows are jumps as far as the differences go.
        if (noisy) return true;
        if (biased) return false;
        double[][] far = new double[z.length][lanes];
        double[] farChance = new double[lanes];
        streams.normals(lanes, far);
        propose(here, far, farChance);
        for (int halving = 0; halving < HALVINGS; halving++) {
            double[][] middle = Matrices.blend(0.5, noise, 0.5, far);
            propose(here, middle, otherChance);
            double largest = 0;
            for (int i = 0; i < lanes; i++) {
                boolean nearer = Math.abs(otherChance[i] - chance[i]) > Math.abs(otherChance[i] - farChance[i]);
                for (int k = 0; k < z.length; k++) (nearer ? far : noise)[k][i] = middle[k][i];
                (nearer ? farChance : chance)[i] = otherChance[i];
                largest = Math.max(largest, Math.abs(farChance[i] - chance[i]));
            }
            if (largest < JUMP) return false;
        }
        return true;
    }

    @Override
    public void close() {
        model.close();
    }
}
