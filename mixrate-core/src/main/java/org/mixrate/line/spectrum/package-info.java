/** The chain's operator on splines: lower bounds on the rate, and stationary laws. */
@NullMarked
package org.mixrate.line.spectrum;

import org.jspecify.annotations.NullMarked;
