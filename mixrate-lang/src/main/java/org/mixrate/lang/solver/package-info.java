/** Numerical methods whose steps depend on the point, as procedures that a tape calls. */
@NullMarked
package org.mixrate.lang.solver;

import org.jspecify.annotations.NullMarked;
