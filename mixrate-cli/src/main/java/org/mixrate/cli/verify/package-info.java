/** The command that checks a certificate. */
@NullMarked
package org.mixrate.cli.verify;

import org.jspecify.annotations.NullMarked;
