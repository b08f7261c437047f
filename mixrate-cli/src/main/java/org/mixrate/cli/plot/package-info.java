/** What a plot shows, with nothing of its size or format. */
@NullMarked
package org.mixrate.cli.plot;

import org.jspecify.annotations.NullMarked;
