package org.mixrate.line.kernel;

/**
 * An interval of the noise ξ, for one starting point. A stop is a point of the trajectory at which the target is
 * evaluated, and a wall is a break of the target or an end of its support.
 */
final class NoiseCell {
    /** In place of a stop: the end stays where it is as x moves. */
    static final int FIXED = -1;

    final StartingPoint origin;
    final double from;
    final double to;
    /** The stop that meets a wall at the lower end, which therefore slides as x moves; or {@link #FIXED}. */
    int fromStop;
    /** The same at the upper end. */
    int toStop;
    /** How far inside the ends the two outer lanes sit, so that they fall on this cell's side of a wall. */
    double inset;
    /** How much ξ must change before the landing point does, as far as is known before the cell is evaluated. */
    double resolution;
    /** −1 or +1 if this is the outermost cell so far on the left or the right, else 0. */
    int frontier;

    NoiseCell(StartingPoint origin, double from, double to, int fromStop, int toStop, double resolution) {
        this.origin = origin;
        this.from = from;
        this.to = to;
        this.fromStop = fromStop;
        this.toStop = toStop;
        this.resolution = resolution;
        inset = Math.min(Math.max(1e-11 * (to - from), 300 * resolution), 0.002 * (to - from));
        origin.cellsUsed++;
    }

    double half() {
        return (to - from) / 2;
    }

    /** The ξ at a panel coordinate. */
    double noiseAt(double u) {
        return from + half() * (1 + u);
    }

    boolean slides() {
        return fromStop != FIXED || toStop != FIXED;
    }
}
