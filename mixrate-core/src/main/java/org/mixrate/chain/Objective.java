package org.mixrate.chain;

/** What tuning makes as cheap as it can, in units of work. */
public sealed interface Objective {
    /** The work that shrinks the distance to the target by the factor e, in the long run. */
    record Rate() implements Objective {}

    /** The work until the distance from a start stays within a tolerance. */
    record Burnin(Start start, Tolerance tolerance) implements Objective {}

    /** The work for one effective draw of an observable; in R^d, at the coordinate where that takes longest. */
    record Precision(Observable observable) implements Objective {}

    /** The same for a quantity of a draw in R^d. */
    record PrecisionOf(Quantity quantity) implements Objective {}

    /** The same for the slowest of a model's parameters in R^d, on their own scale, of those that have a variance. */
    record PrecisionOfParameters() implements Objective {}
}
