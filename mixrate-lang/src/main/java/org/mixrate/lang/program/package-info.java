/** Runs a Stan program once over its data, which records its tape. */
@NullMarked
package org.mixrate.lang.program;

import org.jspecify.annotations.NullMarked;
