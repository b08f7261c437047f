/** Coupled pairs of chains in R^d, and the burn-in that they give. */
@NullMarked
package org.mixrate.coupling.pairs;

import org.jspecify.annotations.NullMarked;
