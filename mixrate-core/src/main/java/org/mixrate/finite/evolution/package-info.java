/** The law of a finite chain after n steps, and its distance to the stationary law. */
@NullMarked
package org.mixrate.finite.evolution;

import org.jspecify.annotations.NullMarked;
