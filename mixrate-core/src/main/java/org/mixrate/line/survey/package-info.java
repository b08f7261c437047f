/** Where a target keeps its mass, in whatever units: its pieces, modes, features and tails. */
@NullMarked
package org.mixrate.line.survey;

import org.jspecify.annotations.NullMarked;
