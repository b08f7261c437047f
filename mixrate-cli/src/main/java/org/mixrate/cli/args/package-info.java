/** Flags and their values. */
@NullMarked
package org.mixrate.cli.args;

import org.jspecify.annotations.NullMarked;
