package org.mixrate.chain;

/** A sampler running on a target. */
public record Chain(Target target, Sampler sampler) {
    @Override
    public String toString() {
        return sampler + " on " + target;
    }
}
