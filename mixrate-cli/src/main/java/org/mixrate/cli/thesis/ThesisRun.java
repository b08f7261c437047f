package org.mixrate.cli.thesis;

import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.result.Rate;

/** One of the thesis's chains, and what the general engine finds for it. */
record ThesisRun(Chain.Sampled chain, Convergence convergence, Rate rate) {}
