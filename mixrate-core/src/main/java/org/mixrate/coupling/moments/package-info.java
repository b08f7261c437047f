/** Whether a function of the state has a mean and a variance, and how much of them lies beyond what a run has seen. */
@NullMarked
package org.mixrate.coupling.moments;

import org.jspecify.annotations.NullMarked;
