/** Exact optimal transport, by the network simplex method. */
@NullMarked
package org.mixrate.finite.transport;

import org.jspecify.annotations.NullMarked;
