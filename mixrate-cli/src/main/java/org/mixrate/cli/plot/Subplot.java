package org.mixrate.cli.plot;

/** One frame of a plot. */
public sealed interface Subplot permits Chart, HeatMap, Bars, Network {}
