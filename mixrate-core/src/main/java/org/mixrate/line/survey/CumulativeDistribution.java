package org.mixrate.line.survey;

/** A distribution function and its inverse. */
interface CumulativeDistribution {
    double cumulative(double x);

    double quantile(double probability);
}
