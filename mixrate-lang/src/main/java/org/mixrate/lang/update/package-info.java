/** A written update as a chain: its code, its evaluator and the reasons why a step fails. */
@NullMarked
package org.mixrate.lang.update;

import org.jspecify.annotations.NullMarked;
