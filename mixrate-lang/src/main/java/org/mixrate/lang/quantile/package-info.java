/** The quantiles that have no closed form, as functions of a normal score. */
@NullMarked
package org.mixrate.lang.quantile;

import org.jspecify.annotations.NullMarked;
