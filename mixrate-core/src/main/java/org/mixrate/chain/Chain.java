package org.mixrate.chain;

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
