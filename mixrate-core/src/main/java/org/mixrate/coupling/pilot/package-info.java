/** The run before any analysis, which finds where a chain in R^d keeps its mass and whether that finding can be trusted. */
@NullMarked
package org.mixrate.coupling.pilot;

import org.jspecify.annotations.NullMarked;
