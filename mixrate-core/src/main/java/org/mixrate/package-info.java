/** The way in: {@link org.mixrate.Convergence} answers questions about a chain. */
@NullMarked
package org.mixrate;

import org.jspecify.annotations.NullMarked;
