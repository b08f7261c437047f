/** The samplers, one to a file, and the interfaces that a new one implements. */
@NullMarked
package org.mixrate.sampler;

import org.jspecify.annotations.NullMarked;
