package org.mixrate.sampler;

import java.util.Arrays;
import java.util.Optional;
import org.mixrate.chain.States;
import org.mixrate.numerics.Streams;

/**
 * A {@link Proposal} followed by the Metropolis–Hastings test. The two chains of a pair face the test with the same
 * uniform draw. An unadjusted sampler skips the test and takes every move.
 */
public final class Metropolis implements Kernel {

    private final Proposal proposal;
    private final boolean adjusted;
    private final boolean usesGradient;
    private final double[][] noise;
    private final double[] logUniform;
    private final int[] refused;

    public Metropolis(Proposal proposal, boolean adjusted, boolean usesGradient, int dimension, int lanes) {
        this.proposal = proposal;
        this.adjusted = adjusted;
        this.usesGradient = usesGradient;
        noise = new double[dimension][lanes];
        logUniform = new double[lanes];
        refused = new int[lanes];
    }

    /** The chance of accepting a move. One whose ratio is undefined or infinite is refused. */
    public static double chance(double logRatio) {
        return Double.isFinite(logRatio) ? Math.exp(Math.min(0, logRatio)) : 0;
    }

    @Override
    public Optional<Proposal> proposal() {
        return Optional.of(proposal);
    }

    @Override
    public void step(int lanes, States from, Streams streams, States to, StepReport report) {
        proposal.draw(lanes, from, streams, noise);
        if (adjusted) streams.logUniforms(lanes, logUniform);
        advance(lanes, from, to, report);
    }

    @Override
    public void stepPairs(int pairs, States from, Streams streams, States to, StepReport report) {
        proposal.draw(pairs, from, streams, noise);
        proposal.couple(pairs, from, streams, noise);
        if (adjusted) streams.logUniforms(pairs, logUniform);
        System.arraycopy(logUniform, 0, logUniform, pairs, pairs);
        advance(2 * pairs, from, to, report);
    }

    /** The proposals become the states, and the lanes that refuse theirs are copied back. */
    private void advance(int lanes, States from, States to, StepReport report) {
        proposal.propose(lanes, from, noise, to, report.logAcceptance);
        if (!adjusted) {
            Arrays.fill(report.logAcceptance, 0, lanes, 0);
            return;
        }
        int count = listRefusals(lanes, report.logAcceptance, report.refused);
        restore(count, from.logDensity, to.logDensity);
        for (int k = 0; k < noise.length; k++) {
            restore(count, from.x[k], to.x[k]);
            if (usesGradient) restore(count, from.gradient[k], to.gradient[k]);
        }
        proposal.report(lanes, from, noise, report);
    }

    /** It has no branch, since that would be mispredicted as often as not. */
    private int listRefusals(int lanes, double[] logRatio, int[] refusals) {
        int count = 0;
        for (int i = 0; i < lanes; i++) {
            // NaN and infinite ratios are refused: they give a NaN margin, whose bits lie above those of any number.
            double margin = (logRatio[i] - logUniform[i]) + 0 * logRatio[i];
            long bits = Double.doubleToRawLongBits(margin);
            refusals[i] = (int) ((bits | (0x7fefffffffffffffL - bits)) >>> 63);
            refused[count] = i;
            count += refusals[i];
        }
        return count;
    }

    private void restore(int count, double[] from, double[] to) {
        int[] lanes = refused;
        for (int j = 0; j < count; j++) to[lanes[j]] = from[lanes[j]];
    }
}
