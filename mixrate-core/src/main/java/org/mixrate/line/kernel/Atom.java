package org.mixrate.line.kernel;

/** What a {@link Branch} holds, all at the one landing point x + shift. */
public record Atom(double shift, double mass, double flow, double source) {}
