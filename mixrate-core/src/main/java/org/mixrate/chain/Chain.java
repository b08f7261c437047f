package org.mixrate.chain;

import org.mixrate.math.Numbers;

/** A Markov chain on the line or the circle. {@code toString} says how it was read. */
public sealed interface Chain {
    /** The chain that repeats an update. */
    static Written of(Update update) {
        return new Written(update);
    }

    /** The chain of a Java function of x and that many standard normal draws. Its results say that it is a black box. */
    static Written of(Transition transition, int normals, Support support) {
        if (support.circular()) return of(Update.onCircle(new LambdaUpdate(transition, normals, Support.LINE)));
        return of(new LambdaUpdate(transition, normals, support));
    }

    Support support();

    /** The parameter as its user declared it, as a function of the state. */
    default Observable parameter() {
        return this instanceof Sampled sampled ? sampled.target().parameter() : Observable.STATE;
    }

    /** A state in words, such as "x = 0.405", or for a transformed parameter "theta = 0.6 (x = 0.405)". */
    default String describe(double x, String digits) {
        Observable parameter = parameter();
        // The first comparison of two records takes the JVM 20 ms to link, so their parts are compared.
        if (parameter.text().equals(Observable.STATE.text())
                && parameter.function().equals(Observable.STATE.function())) return "x = " + digits;
        double value = parameter.function().applyAsDouble(x);
        return parameter + " = " + (value == x ? digits : Numbers.text(value, 4) + " (x = " + digits + ")");
    }

    /** Whether it is a sampler without a Metropolis test, and so converges to another law than its target. */
    default boolean isBiased() {
        return this instanceof Sampled sampled && !sampled.sampler().adjusted();
    }

    /** A sampler running on a target. */
    record Sampled(Target target, Sampler sampler) implements Chain {
        public Sampled {
            if (target.support().circular()) sampler = sampler.onCircle();
        }

        @Override
        public Support support() {
            return target.support();
        }

        @Override
        public String toString() {
            return sampler + " on " + target;
        }
    }

    /** A chain written as draws. Its target is its own stationary law. */
    record Written(Update update) implements Chain {
        @Override
        public Support support() {
            return update.support();
        }

        @Override
        public String toString() {
            return update.toString();
        }
    }
}
