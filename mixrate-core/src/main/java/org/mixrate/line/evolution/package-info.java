/** The law of a chain after n steps, and its distance to the target. */
@NullMarked
package org.mixrate.line.evolution;

import org.jspecify.annotations.NullMarked;
