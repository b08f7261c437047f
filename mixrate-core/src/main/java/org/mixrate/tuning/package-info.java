/** The choice among samplers and their settings. */
@NullMarked
package org.mixrate.tuning;

import org.jspecify.annotations.NullMarked;
