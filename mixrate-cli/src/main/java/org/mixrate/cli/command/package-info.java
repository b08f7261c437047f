/** What the commands share, whatever the kind of chain: the questions, their flags, and descriptions that serve several kinds. */
@NullMarked
package org.mixrate.cli.command;

import org.jspecify.annotations.NullMarked;
