package org.mixrate.chain;

import java.util.function.DoubleFunction;

/**
 * A written update with one constant left free, such as its Metropolis step.
 *
 * @param given the value that the update has as it is written
 * @param whole whether the constant takes only whole values
 * @param members gives the update at a value, or an {@link InputException} if it cannot have that value
 */
public record SweepFamily(String constant, double given, boolean whole, DoubleFunction<Sweep> members) {
    public Sweep at(double value) {
        return members.apply(value);
    }
}
