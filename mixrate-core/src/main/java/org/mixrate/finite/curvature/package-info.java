/** Coarse Ricci curvature of pairs of states, each an exact transport problem. */
@NullMarked
package org.mixrate.finite.curvature;

import org.jspecify.annotations.NullMarked;
