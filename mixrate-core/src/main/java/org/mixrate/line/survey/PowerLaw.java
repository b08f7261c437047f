package org.mixrate.line.survey;

/**
 * The law between a wall and the nearest point that was sampled, its rim. The mass within a distance of the wall grows
 * as that distance to the given power, which is below 1 at a pole.
 */
record PowerLaw(double wall, double rim, double power) implements CumulativeDistribution {
    @Override
    public double quantile(double probability) {
        double share = Math.max(0, Math.min(1, wall < rim ? probability : 1 - probability));
        return wall + (rim - wall) * Math.pow(share, 1 / power);
    }

    @Override
    public double cumulative(double x) {
        double share = Math.pow((x - wall) / (rim - wall), power);
        return wall < rim ? share : 1 - share;
    }

    /** The log of its mass, given the log density at the rim. */
    double logMass(double logDensity) {
        return logDensity + Math.log(Math.abs(rim - wall) / power);
    }

    /** What the log density gains from x to a point at the given distance from the wall. */
    double logDensityGain(double x, double distance) {
        return (power - 1) * Math.log(distance / Math.abs(x - wall));
    }
}
