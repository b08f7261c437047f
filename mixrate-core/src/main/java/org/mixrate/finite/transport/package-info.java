/** Optimal transport between two finite distributions. */
@NullMarked
package org.mixrate.finite.transport;

import org.jspecify.annotations.NullMarked;
