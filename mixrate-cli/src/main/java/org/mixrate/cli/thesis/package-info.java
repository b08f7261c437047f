/** The thesis's figures and claims, recomputed. */
@NullMarked
package org.mixrate.cli.thesis;

import org.jspecify.annotations.NullMarked;
