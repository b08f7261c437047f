/** Why an answer is what it is: every reason and note, with its code and its one wording. */
@NullMarked
package org.mixrate.reason;

import org.jspecify.annotations.NullMarked;
