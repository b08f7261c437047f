/** Chains on finitely many states: graphs, transition matrices and their metrics. */
@NullMarked
package org.mixrate.chain.finite;

import org.jspecify.annotations.NullMarked;
