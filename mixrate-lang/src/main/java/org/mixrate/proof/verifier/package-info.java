/** Checks a certificate afresh. The sections that its comments cite are those of docs/proof-mathematics.md. */
@NullMarked
package org.mixrate.proof.verifier;

import org.jspecify.annotations.NullMarked;
