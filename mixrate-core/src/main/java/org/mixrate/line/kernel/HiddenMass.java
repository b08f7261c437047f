package org.mixrate.line.kernel;

import static org.mixrate.math.Panel.LAST;
import static org.mixrate.math.Panel.WIDTH;

import org.mixrate.math.Envelope;
import org.mixrate.math.Panel;

/**
 * Detects accepted mass that quadrature would miss, as a peak between two nodes or a boundary layer at an end. It works
 * on the log of the density, which shows such a feature from farther away.
 */
final class HiddenMass {
    private static final double[] NONE = {};
    private static final double[] POSITIONS = Panel.positions(-1, 1);
    /** A rise of this many nats above the nearby nodes is one that they do not account for. */
    private static final double UNEXPLAINED_RISE = 2;

    /** The log of an energy error nears a zero if its slope grows by this factor from chord to chord, by judgement. */
    private static final double STEEPENING = 1.3;

    private final double[] log = new double[WIDTH];

    /** Panel coordinates around a log density above {@code floor} that no node shows; empty if there is none. */
    double[] bracket(double[] logMass, int offset, double floor) {
        for (int j = 0; j <= LAST; j++) {
            log[j] = logMass[offset + j] > Double.NEGATIVE_INFINITY ? logMass[offset + j] : Double.NEGATIVE_INFINITY;
        }
        if (log[0] > floor && log[0] > log[1] + UNEXPLAINED_RISE) return new double[] {-1 + layer(0, 1, floor)};
        if (log[LAST] > floor && log[LAST] > log[LAST - 1] + UNEXPLAINED_RISE) {
            return new double[] {1 - layer(LAST, LAST - 1, floor)};
        }
        for (int j = 0; j < LAST; j++) {
            double top = Math.max(log[j], log[j + 1]);
            if (top == Double.NEGATIVE_INFINITY) continue;
            if (!(Envelope.tent(POSITIONS, log, j) > Math.max(floor, top + UNEXPLAINED_RISE))) continue;
            if (j == 0 && !nearsAZero(1, 1)) continue;
            if (j == LAST - 1 && !nearsAZero(LAST - 1, -1)) continue;
            return new double[] {POSITIONS[Math.max(j, 1)], POSITIONS[Math.min(j + 1, LAST - 1)]};
        }
        return NONE;
    }

    /** The thickness of a layer at an end, as if the log fell like a parabola. */
    private double layer(int end, int node, double floor) {
        double gap = Math.abs(POSITIONS[end] - POSITIONS[node]);
        double share = Math.sqrt((log[end] - floor + UNEXPLAINED_RISE) / (log[end] - log[node]));
        return gap * (share > 0 ? Math.min(share, 16) : 1);
    }

    /**
     * Whether the energy error of a trajectory is nearing a zero. An end has only one neighbouring chord, which
     * overshoots wherever that error diverges. The log of the error steepens near a zero, but not in a divergence.
     */
    private boolean nearsAZero(int node, int inward) {
        double near = Math.log(log[node + inward] / log[node]) / (POSITIONS[node + inward] - POSITIONS[node]);
        double far = Math.log(log[node + 2 * inward] / log[node + inward])
                / (POSITIONS[node + 2 * inward] - POSITIONS[node + inward]);
        return near / far > STEEPENING;
    }

    /** The panel coordinate that separates the nodes above {@code floor} from a negligible end; 0 if none does. */
    static double trim(double[] logMass, int offset, double floor) {
        int first = 0;
        int last = LAST;
        while (first < LAST && !(logMass[offset + first] > floor)) first++;
        while (last > 0 && !(logMass[offset + last] > floor)) last--;
        if (first > last) return 0;
        if (last < LAST / 2) return POSITIONS[last + 1];
        return first > LAST / 2 + 1 ? POSITIONS[first - 1] : 0;
    }
}
