/** The files that a command writes. */
@NullMarked
package org.mixrate.cli.output;

import org.jspecify.annotations.NullMarked;
