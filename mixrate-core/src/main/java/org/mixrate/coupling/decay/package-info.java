/** How fast stationary chains in R^d forget where they were: the slowest decay, and autocorrelation times. */
@NullMarked
package org.mixrate.coupling.decay;

import org.jspecify.annotations.NullMarked;
