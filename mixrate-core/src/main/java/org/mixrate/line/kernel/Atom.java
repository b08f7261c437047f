package org.mixrate.line.kernel;

/** What a {@link Branch} holds, all at the one landing point x + shift. */
public record Atom(double shift, double mass, double flow, double source) {
    /** The sum with another atom at the same point. */
    Atom plus(Atom other) {
        return new Atom(shift, mass + other.mass, flow + other.flow, source + other.source);
    }
}
