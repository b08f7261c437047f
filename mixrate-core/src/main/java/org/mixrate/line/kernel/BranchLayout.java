package org.mixrate.line.kernel;

/** How the branches of a one-step law overlap, which decides how they are added up. */
public enum BranchLayout {
    /** On the line, few to any landing point. */
    PLAIN,
    /** On the line, many to each landing point. */
    MIXTURE,
    /** Wrapped onto (−π, π), whose ends are one point. */
    CIRCLE
}
