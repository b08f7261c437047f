package org.mixrate.result;

/** A 95% confidence interval. */
public record Interval(double lower, double upper) {}
