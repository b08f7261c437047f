package org.mixrate.proof.verifier;

/** Cells that cover the noise from −Z to Z, with the standard normal's density and mass on each (section 5). */
final class NoiseGrid {
    final double[] points;
    final Range[] cells;
    final Range[] density;
    final Range[] mass;

    NoiseGrid(int cutoff, int level) {
        int half = size(level) / 2;
        points = new double[2 * half + 1];
        for (int j = -half; j <= half; j++) {
            // Any ascending points from −Z to Z would be sound. These are closest where the mass is.
            double s = (double) j / half;
            points[j + half] = 4 * s + (cutoff - 4) * s * s * s;
        }
        cells = new Range[2 * half];
        density = new Range[2 * half];
        mass = new Range[2 * half];
        for (int j = 0; j < cells.length; j++) {
            cells[j] = new Range(points[j], points[j + 1]);
            density[j] = NormalIntegral.density(cells[j]);
            Range width = Range.of(points[j + 1]).minus(Range.of(points[j]));
            Range middle = Range.of(points[j]).plus(width.times(0.5));
            Range second = cells[j].pow(2).minus(Range.ONE).times(density[j]);
            Range mean = NormalIntegral.density(middle)
                    .plus(width.pow(2).times(second).over(Range.of(24)));
            mass[j] = width.times(mean.intersect(density[j]));
        }
    }

    /** The number of cells. */
    static int size(int level) {
        return 16 << level;
    }
}
