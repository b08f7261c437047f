package org.mixrate.chain;

/**
 * A kernel of your own: the next state as a function of the present one and some standard normal draws. It must be
 * smooth in both, and safe to call from several threads. See {@link Chain#of(Transition, int, Support)}.
 */
@FunctionalInterface
public interface Transition {
    double next(double x, double[] normals);
}
