package org.mixrate.line.scan;

import java.util.List;

/** An interval on which the kernel is continuous, with the approaches to its ends; a bridge has none. */
record ScanInterval(double from, double to, List<LimitSequence> approaches) {}
