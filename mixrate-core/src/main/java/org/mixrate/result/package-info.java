/** The answers, as immutable records. */
@NullMarked
package org.mixrate.result;

import org.jspecify.annotations.NullMarked;
