/** The commands for Stan models and written updates in R^d: their flags, words and pictures. */
@NullMarked
package org.mixrate.cli.space;

import org.jspecify.annotations.NullMarked;
