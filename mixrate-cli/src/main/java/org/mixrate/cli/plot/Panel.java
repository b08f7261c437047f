package org.mixrate.cli.plot;

/** One frame of a plot. */
public sealed interface Panel permits Chart, HeatMap, Bars, Network {}
