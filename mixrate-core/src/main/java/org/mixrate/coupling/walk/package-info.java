/** Chains in R^d, run side by side in batches of lanes. */
@NullMarked
package org.mixrate.coupling.walk;

import org.jspecify.annotations.NullMarked;
