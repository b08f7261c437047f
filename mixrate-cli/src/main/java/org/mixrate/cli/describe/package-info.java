/** One description for each question, with the keys and sentences that all kinds of chain share. Each kind adds its detail. */
@NullMarked
package org.mixrate.cli.describe;

import org.jspecify.annotations.NullMarked;
