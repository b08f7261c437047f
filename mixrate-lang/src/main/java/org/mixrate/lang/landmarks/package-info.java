/** The search of a formula's structure for its modes, kinks, jumps and poles. */
@NullMarked
package org.mixrate.lang.landmarks;

import org.jspecify.annotations.NullMarked;
