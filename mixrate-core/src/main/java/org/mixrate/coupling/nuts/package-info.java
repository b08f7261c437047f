/** Runs of NUTS with Stan's warm-up, repeated many times and judged against a reference. */
@NullMarked
package org.mixrate.coupling.nuts;

import org.jspecify.annotations.NullMarked;
