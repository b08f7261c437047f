/** The commands' answers for graphs and transition matrices. */
@NullMarked
package org.mixrate.cli.finite;

import org.jspecify.annotations.NullMarked;
