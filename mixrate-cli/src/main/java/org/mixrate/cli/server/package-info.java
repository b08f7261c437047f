/** The process that takes commands as JSON-RPC, and calls back for a client's densities. See docs/protocol.md. */
@NullMarked
package org.mixrate.cli.server;

import org.jspecify.annotations.NullMarked;
