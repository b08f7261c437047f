package org.mixrate.line.scan;

import java.util.List;

/** An interval on which the kernel is continuous, with a sequence toward each end; a bridge has no sequences. */
record ScanInterval(double from, double to, List<LimitSequence> approaches) {}
