/** Numerical methods that know nothing of Markov chains. They are not part of the API. */
@NullMarked
package org.mixrate.math;

import org.jspecify.annotations.NullMarked;
