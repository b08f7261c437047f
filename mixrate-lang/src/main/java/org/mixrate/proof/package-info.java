/** Proofs of rates. Start at {@link org.mixrate.proof.Prover}. */
@NullMarked
package org.mixrate.proof;

import org.jspecify.annotations.NullMarked;
