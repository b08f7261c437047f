/** Evaluation of the IR: on lanes, and without overflow for the few lanes that need it. */
@NullMarked
package org.mixrate.lang.run;

import org.jspecify.annotations.NullMarked;
