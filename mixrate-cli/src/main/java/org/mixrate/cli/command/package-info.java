/** What the commands share, whatever the kind of chain: the questions, their flags, and how they are put to a chain. */
@NullMarked
package org.mixrate.cli.command;

import org.jspecify.annotations.NullMarked;
