/** The commands for chains on the line and the circle: their flags and words. */
@NullMarked
package org.mixrate.cli.line;

import org.jspecify.annotations.NullMarked;
