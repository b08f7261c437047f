/** The search for a metric in which one step of a finite chain contracts. */
@NullMarked
package org.mixrate.finite.metric;

import org.jspecify.annotations.NullMarked;
