/** What a model or kernel of your own needs: loops over lanes, random streams, threads and progress reports. */
@NullMarked
package org.mixrate.numerics;

import org.jspecify.annotations.NullMarked;
