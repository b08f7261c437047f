/** Convergence in R^d, estimated from many chains and from coupled pairs of them. */
@NullMarked
package org.mixrate.coupling;

import org.jspecify.annotations.NullMarked;
