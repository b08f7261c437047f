/** The network simplex method for optimal transport. */
@NullMarked
package org.mixrate.finite.simplex;

import org.jspecify.annotations.NullMarked;
