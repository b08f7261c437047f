/** The analyses of a chain on finitely many states. */
@NullMarked
package org.mixrate.finite;

import org.jspecify.annotations.NullMarked;
