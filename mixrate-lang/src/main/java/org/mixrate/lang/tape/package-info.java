/** A run of a program as calls of compiled functions, and its replay on lanes, forward and in reverse. */
@NullMarked
package org.mixrate.lang.tape;

import org.jspecify.annotations.NullMarked;
