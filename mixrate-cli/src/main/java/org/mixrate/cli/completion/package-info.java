/** Scripts that make a shell complete commands, flags and values. */
@NullMarked
package org.mixrate.cli.completion;

import org.jspecify.annotations.NullMarked;
