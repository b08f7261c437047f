/** The entry points: each {@link org.mixrate.Analysis} answers questions about one kind of chain. */
@NullMarked
package org.mixrate;

import org.jspecify.annotations.NullMarked;
