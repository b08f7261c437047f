/** The bound on a rate from powers of K, in which terms of opposite sign cancel over many steps. */
@NullMarked
package org.mixrate.line.power;

import org.jspecify.annotations.NullMarked;
