/** The program: picks a command, runs it, prints its report and sets the exit status. */
@NullMarked
package org.mixrate.cli;

import org.jspecify.annotations.NullMarked;
