/** The true rate of a chain in R^d: lower limits from test functions, and an upper limit from a coupling. */
@NullMarked
package org.mixrate.coupling.rate;

import org.jspecify.annotations.NullMarked;
