/** Every command on every kind of chain, at the usual size and at ten times that. */
@NullMarked
package org.mixrate.bench.wide;

import org.jspecify.annotations.NullMarked;
