package org.mixrate.lang;

import java.util.Optional;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;

/** The density of a model's one coordinate, with the parameter that the coordinate stands for. */
record ParameterTarget(Target density, Observable parameter) implements Target {
    @Override
    public Support support() {
        return density.support();
    }

    @Override
    public boolean isUnconstrainedParameter() {
        return true;
    }

    @Override
    public long cost() {
        return density.cost();
    }

    @Override
    public Evaluator evaluator() {
        return density.evaluator();
    }

    @Override
    public Optional<Landmarks> landmarks() {
        return density.landmarks();
    }

    @Override
    public String toString() {
        return density.toString();
    }
}
