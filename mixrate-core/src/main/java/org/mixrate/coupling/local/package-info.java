/** W(x) in R^d: how one step stretches the neighbourhood of a point. */
@NullMarked
package org.mixrate.coupling.local;

import org.jspecify.annotations.NullMarked;
