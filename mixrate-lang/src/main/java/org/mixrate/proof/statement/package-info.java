/** What a proof is about, and what it shows. */
@NullMarked
package org.mixrate.proof.statement;

import org.jspecify.annotations.NullMarked;
