package org.mixrate.result;

/** A computed value and an estimate of its absolute error. */
public record Estimate(double value, double error) {}
