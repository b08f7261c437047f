/** The command {@code check}. */
@NullMarked
package org.mixrate.cli.check;

import org.jspecify.annotations.NullMarked;
