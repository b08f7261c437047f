/** The search for a weight g, and the check that W_g stays below a rate. */
@NullMarked
package org.mixrate.line.weight;

import org.jspecify.annotations.NullMarked;
