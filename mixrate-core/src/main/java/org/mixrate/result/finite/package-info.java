/** The answers for finite chains, where they differ from those on the line. */
@NullMarked
package org.mixrate.result.finite;

import org.jspecify.annotations.NullMarked;
