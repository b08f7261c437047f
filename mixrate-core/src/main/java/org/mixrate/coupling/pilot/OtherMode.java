package org.mixrate.coupling.pilot;

import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/**
 * A mode apart from the one that the pilot's draws are from.
 *
 * @param share of the whole mass, by Laplace's method
 * @param home where the main mode is
 * @param whitening of the main mode, in which nearness is judged
 */
@SuppressWarnings("ArrayRecordComponent")
public record OtherMode(double[] x, double share, double[] home, Whitening whitening) {

    /** Laplace's method is rough, so only a shortfall of draws by this factor counts. It is chosen by judgement. */
    private static final int SHORTFALL = 5;

    /** Whether far fewer draws are nearer to this mode than to the main one than its share of the mass would give. */
    boolean isMissedBy(Snapshots trace) {
        double[] here = whitening.whitened(x);
        double[] there = whitening.whitened(home);
        double[] across = new double[here.length];
        Lanes.difference(across.length, here, there, across);
        double middle = (Matrices.dot(across, here) + Matrices.dot(across, there)) / 2;
        int nearer = 0;
        for (double place : Matrices.times(across, whitening.whitened(trace.x))) {
            if (place > middle) nearer++;
        }
        return nearer < share * trace.draws() / SHORTFALL;
    }
}
