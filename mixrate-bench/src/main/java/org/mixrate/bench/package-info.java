/** Timings beside a NumPy baseline. Never shipped. */
@NullMarked
package org.mixrate.bench;

import org.jspecify.annotations.NullMarked;
