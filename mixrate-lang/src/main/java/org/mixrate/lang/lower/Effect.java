package org.mixrate.lang.lower;

import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Statement.Span;

/** A value that a statement computes where {@code guard} is 1. It lets a failure be traced to the text. */
public record Effect(Span statement, Node guard, Node value, boolean assignsState) {}
