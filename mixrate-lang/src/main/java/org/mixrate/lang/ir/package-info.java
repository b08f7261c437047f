/** The intermediate representation: a graph of primitives, and the passes that extend it. */
@NullMarked
package org.mixrate.lang.ir;

import org.jspecify.annotations.NullMarked;
