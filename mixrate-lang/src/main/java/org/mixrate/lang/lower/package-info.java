/** From expressions and draws to the IR: names, arguments, and the functions and distributions they refer to. */
@NullMarked
package org.mixrate.lang.lower;

import org.jspecify.annotations.NullMarked;
