/** The HTML page of a report. */
@NullMarked
package org.mixrate.cli.page;

import org.jspecify.annotations.NullMarked;
