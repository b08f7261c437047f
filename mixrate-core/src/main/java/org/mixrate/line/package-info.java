/** Analyses of a chain on the real line. */
@NullMarked
package org.mixrate.line;

import org.jspecify.annotations.NullMarked;
