/** Reads graphs and matrices from files as people save them. */
@NullMarked
package org.mixrate.io;

import org.jspecify.annotations.NullMarked;
