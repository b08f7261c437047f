/** Suprema over the whole support, its tails and ends included. */
@NullMarked
package org.mixrate.line.scan;

import org.jspecify.annotations.NullMarked;
