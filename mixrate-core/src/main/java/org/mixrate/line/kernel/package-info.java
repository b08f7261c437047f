/** One step of a chain from a point x: the law P(x, ·) and its derivative K(x, ·). */
@NullMarked
package org.mixrate.line.kernel;

import org.jspecify.annotations.NullMarked;
