/** The commands. Each reads its flags, calls one analysis and describes the result as a report. */
@NullMarked
package org.mixrate.cli.command;

import org.jspecify.annotations.NullMarked;
