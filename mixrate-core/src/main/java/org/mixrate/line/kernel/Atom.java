package org.mixrate.line.kernel;

/** A point mass of a one-step law at x + shift. Its mass, flow and source are defined as in {@link Branch}. */
public record Atom(double shift, double mass, double flow, double source) {
    /** The sum with another atom at the same point. */
    Atom plus(Atom other) {
        return new Atom(shift, mass + other.mass, flow + other.flow, source + other.source);
    }
}
