/** Draws a plot as SVG, at any width. */
@NullMarked
package org.mixrate.cli.svg;

import org.jspecify.annotations.NullMarked;
