package org.mixrate.lang.program;

import org.jspecify.annotations.Nullable;
import org.mixrate.lang.value.Tensor;

/**
 * The lanes that get to a statement: those that pass the outer guard, and in which a condition holds, or fails.
 *
 * @param value 1 in those lanes, else 0
 */
public record Guard(@Nullable Guard outer, Tensor condition, boolean holds, Tensor value) {}
