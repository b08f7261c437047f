/** Chains written as draws: where their mass is, and how their draws are integrated out. */
@NullMarked
package org.mixrate.line.update;

import org.jspecify.annotations.NullMarked;
