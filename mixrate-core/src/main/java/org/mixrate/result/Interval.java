package org.mixrate.result;

/** The numbers from {@code lower} to {@code upper}. */
public record Interval(double lower, double upper) {}
