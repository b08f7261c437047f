/** The interpreter of statements. It runs a Stan program once over its data to record a tape, or an update to build a graph. */
@NullMarked
package org.mixrate.lang.program;

import org.jspecify.annotations.NullMarked;
