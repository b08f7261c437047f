/** From text to a syntax tree and back, and errors that point into the text. */
@NullMarked
package org.mixrate.lang.syntax;

import org.jspecify.annotations.NullMarked;
