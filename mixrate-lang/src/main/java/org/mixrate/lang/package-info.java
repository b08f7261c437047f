/** Targets, samplers and numbers from text. {@link org.mixrate.lang.Formula} is the API; the sub-packages are internal. */
@NullMarked
package org.mixrate.lang;

import org.jspecify.annotations.NullMarked;
