/** A report, which describes a result once, and the views that print it. */
@NullMarked
package org.mixrate.cli.view;

import org.jspecify.annotations.NullMarked;
