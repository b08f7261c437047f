/** What a chain is: a target, a proposal and the Metropolis test. */
@NullMarked
package org.mixrate.chain;

import org.jspecify.annotations.NullMarked;
