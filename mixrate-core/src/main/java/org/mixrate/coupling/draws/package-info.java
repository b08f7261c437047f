/** Plain draws from a chain in R^d, and the usual checks on them. */
@NullMarked
package org.mixrate.coupling.draws;

import org.jspecify.annotations.NullMarked;
