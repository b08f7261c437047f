/** Classes, periods, the stationary law and the spectrum of a finite chain. */
@NullMarked
package org.mixrate.finite.structure;

import org.jspecify.annotations.NullMarked;
