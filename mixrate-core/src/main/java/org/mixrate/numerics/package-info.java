/** Numerical building blocks that know nothing of Markov chains. */
@NullMarked
package org.mixrate.numerics;

import org.jspecify.annotations.NullMarked;
