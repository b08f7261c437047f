/** The pictures for each kind of result. */
@NullMarked
package org.mixrate.cli.picture;

import org.jspecify.annotations.NullMarked;
