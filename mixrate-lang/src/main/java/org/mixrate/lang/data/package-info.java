/** Data files in CmdStan's JSON format. */
@NullMarked
package org.mixrate.lang.data;

import org.jspecify.annotations.NullMarked;
