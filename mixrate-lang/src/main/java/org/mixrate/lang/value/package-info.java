/** Stan's containers, whose elements are data or slots of a tape, and the operations on them. */
@NullMarked
package org.mixrate.lang.value;

import org.jspecify.annotations.NullMarked;
